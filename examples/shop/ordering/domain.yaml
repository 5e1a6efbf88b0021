kind: Domain
name: ordering
owner: checkout
description: What customers put in their baskets, and the orders that follow.
