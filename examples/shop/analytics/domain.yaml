kind: Domain
name: analytics
owner: insights
description: How the storefront is used.
