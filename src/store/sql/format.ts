import { EsclusaError } from "../../core/errors.js";

/** Migration number n takes a store from format n to n + 1. Format 0 is a database with no store in it. */
export type Migrations = readonly string[];

export function storeNotFound(name: string): EsclusaError {
  return new EsclusaError(
    "store_not_found",
    `there is no Esclusa store at ${name}`,
    "name the store that your application uses; it is set up when the application first uses it",
  );
}

/** Checked in every transaction, since a newer release may migrate the store while this one runs. */
export function refuseNewerFormat(name: string, format: number, migrations: Migrations): void {
  if (format <= migrations.length) return;
  throw new EsclusaError(
    "store_too_new",
    `the store at ${name} has format ${format}, and this release reads formats up to ${migrations.length}`,
    "upgrade esclusa",
  );
}

/** The SQL that brings a store up to date; empty when it is. */
export function upgradeScript(name: string, format: number, migrations: Migrations, create: boolean): string {
  if (format === 0 && !create) throw storeNotFound(name);
  refuseNewerFormat(name, format, migrations);
  if (format === migrations.length) return "";
  return [...migrations.slice(format), `UPDATE esclusa_format SET version = ${migrations.length};`].join("\n");
}
