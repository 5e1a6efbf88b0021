-- CreateTable
CREATE TABLE "Connection" (
    "name" TEXT NOT NULL,
    "url" TEXT NOT NULL,
    "sealedCredentials" TEXT NOT NULL,
    "stage" TEXT,
    "context" TEXT,
    "compareEvery" TEXT NOT NULL DEFAULT '10m',
    "triedAt" TIMESTAMP(3),
    "comparedAt" TIMESTAMP(3),
    "failure" TEXT,
    "pushedThrough" INTEGER NOT NULL,

    CONSTRAINT "Connection_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "ConnectionLease" (
    "connectionName" TEXT NOT NULL,
    "job" TEXT NOT NULL,
    "holder" TEXT NOT NULL,
    "until" TIMESTAMP(3) NOT NULL,

    CONSTRAINT "ConnectionLease_pkey" PRIMARY KEY ("connectionName","job")
);

-- CreateTable
CREATE TABLE "RegistryImport" (
    "connectionName" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "startedById" TEXT NOT NULL,
    "owner" TEXT,
    "broker" TEXT,
    "context" TEXT,
    "follows" BOOLEAN NOT NULL DEFAULT false,
    "report" TEXT NOT NULL,
    "behind" TEXT,

    CONSTRAINT "RegistryImport_pkey" PRIMARY KEY ("connectionName")
);

-- CreateTable
CREATE TABLE "StagedSubjects" (
    "id" SERIAL NOT NULL,
    "connectionName" TEXT NOT NULL,
    "body" TEXT NOT NULL,

    CONSTRAINT "StagedSubjects_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "ImportedSubject" (
    "connectionName" TEXT NOT NULL,
    "subject" TEXT NOT NULL,

    CONSTRAINT "ImportedSubject_pkey" PRIMARY KEY ("connectionName","subject")
);

-- CreateTable
CREATE TABLE "HeldSubject" (
    "connectionName" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "versions" TEXT NOT NULL,
    "hasStrays" BOOLEAN NOT NULL DEFAULT false,
    "changedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "HeldSubject_pkey" PRIMARY KEY ("connectionName","subject")
);

-- CreateTable
CREATE TABLE "Deployment" (
    "connectionName" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "ledgerIndex" INTEGER NOT NULL,
    "state" TEXT NOT NULL DEFAULT 'pending',
    "attempts" INTEGER NOT NULL DEFAULT 0,
    "dueAt" TIMESTAMP(3) NOT NULL,
    "lastError" TEXT,
    "remoteId" INTEGER,

    CONSTRAINT "Deployment_pkey" PRIMARY KEY ("connectionName","subject","version")
);

-- CreateTable
CREATE TABLE "Trial" (
    "connectionName" TEXT NOT NULL,
    "proposalId" INTEGER NOT NULL,
    "revision" INTEGER NOT NULL,
    "at" TIMESTAMP(3) NOT NULL,
    "results" TEXT NOT NULL,

    CONSTRAINT "Trial_pkey" PRIMARY KEY ("connectionName","proposalId")
);

-- CreateIndex
CREATE UNIQUE INDEX "Connection_url_key" ON "Connection"("url");

-- CreateIndex
CREATE INDEX "HeldSubject_subject_idx" ON "HeldSubject"("subject");

-- CreateIndex
CREATE INDEX "Deployment_state_dueAt_idx" ON "Deployment"("state", "dueAt");

-- CreateIndex
CREATE INDEX "Deployment_ledgerIndex_idx" ON "Deployment"("ledgerIndex");

-- AddForeignKey
ALTER TABLE "RegistryImport" ADD CONSTRAINT "RegistryImport_connectionName_fkey" FOREIGN KEY ("connectionName") REFERENCES "Connection"("name") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "StagedSubjects" ADD CONSTRAINT "StagedSubjects_connectionName_fkey" FOREIGN KEY ("connectionName") REFERENCES "Connection"("name") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "ImportedSubject" ADD CONSTRAINT "ImportedSubject_connectionName_fkey" FOREIGN KEY ("connectionName") REFERENCES "Connection"("name") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "HeldSubject" ADD CONSTRAINT "HeldSubject_connectionName_fkey" FOREIGN KEY ("connectionName") REFERENCES "Connection"("name") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Deployment" ADD CONSTRAINT "Deployment_connectionName_fkey" FOREIGN KEY ("connectionName") REFERENCES "Connection"("name") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Trial" ADD CONSTRAINT "Trial_connectionName_fkey" FOREIGN KEY ("connectionName") REFERENCES "Connection"("name") ON DELETE CASCADE ON UPDATE CASCADE;
