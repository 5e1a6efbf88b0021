kind: Team
name: checkout
description: Baskets and orders, from the first item to the confirmation page.
---
kind: Team
name: payments
description: Taking money, giving it back, and keeping the books.
---
kind: Team
name: fulfilment
description: Stock, warehouses and parcels.
---
kind: Team
name: customers
description: Accounts, consent, and every message that the shop sends.
---
kind: Team
name: merchandising
description: What the shop sells, at what price, and how it is found.
---
kind: Team
name: insights
description: Measurement of the storefront, and the lakehouse.
