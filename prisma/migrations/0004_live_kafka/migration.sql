-- CreateTable
CREATE TABLE "BrokerConnection" (
    "broker" TEXT NOT NULL,
    "servers" TEXT[],
    "security" TEXT NOT NULL,
    "sealedSettings" TEXT NOT NULL,
    "everySeconds" INTEGER NOT NULL,
    "ignored" TEXT[],
    "changedAt" TIMESTAMP(3) NOT NULL,
    "dueAt" TIMESTAMP(3) NOT NULL,
    "claim" TEXT,
    "round" TEXT,
    "roundId" TEXT,
    "sampledAt" TIMESTAMP(3),
    "failure" TEXT,
    "failingSince" TIMESTAMP(3),

    CONSTRAINT "BrokerConnection_pkey" PRIMARY KEY ("broker")
);

-- CreateTable
CREATE TABLE "LiveSample" (
    "broker" TEXT NOT NULL,
    "shard" INTEGER NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "step" INTEGER NOT NULL,
    "expiresAt" TIMESTAMP(3) NOT NULL,
    "figures" TEXT NOT NULL,

    CONSTRAINT "LiveSample_pkey" PRIMARY KEY ("broker","shard","at")
);

-- CreateTable
CREATE TABLE "LiveAlert" (
    "id" TEXT NOT NULL,
    "broker" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "resource" TEXT NOT NULL,
    "text" TEXT NOT NULL,
    "since" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "LiveAlert_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "LiveSample_broker_at_idx" ON "LiveSample"("broker", "at");

-- CreateIndex
CREATE INDEX "LiveSample_expiresAt_idx" ON "LiveSample"("expiresAt");

-- CreateIndex
CREATE INDEX "LiveAlert_broker_since_idx" ON "LiveAlert"("broker", "since");

-- AddForeignKey
ALTER TABLE "LiveSample" ADD CONSTRAINT "LiveSample_broker_fkey" FOREIGN KEY ("broker") REFERENCES "BrokerConnection"("broker") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "LiveAlert" ADD CONSTRAINT "LiveAlert_broker_fkey" FOREIGN KEY ("broker") REFERENCES "BrokerConnection"("broker") ON DELETE CASCADE ON UPDATE CASCADE;
