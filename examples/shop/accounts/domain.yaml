kind: Domain
name: accounts
owner: customers
description: Who the customers are, and what they have agreed to.
