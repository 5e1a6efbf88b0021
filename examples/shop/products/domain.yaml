kind: Domain
name: products
owner: merchandising
description: The range, its prices and its reviews.
