ALTER TABLE "SchemaId" ADD COLUMN "guid" TEXT;
UPDATE "SchemaId" SET "guid" = left("fingerprint", 32)::uuid::text;
ALTER TABLE "SchemaId" ALTER COLUMN "guid" SET NOT NULL;

ALTER TABLE "SchemaVersion" ADD COLUMN "withdrawn" BOOLEAN NOT NULL DEFAULT false;
