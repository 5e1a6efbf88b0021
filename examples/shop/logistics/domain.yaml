kind: Domain
name: logistics
owner: fulfilment
description: Stock and parcels, from the goods-in dock to the front door.
