kind: Domain
name: billing
owner: payments
description: Payments, refunds, fraud checks and invoices.
