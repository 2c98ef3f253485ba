import type { Migrations } from "./format.js";

/**
 * The two functions let a transaction take two round trips with cached plans, and keep no state on the connection,
 * so that a pooler may sit in between. Advisory locks cover keys that have no row yet.
 */
export const POSTGRES_MIGRATIONS: Migrations = [
  `CREATE TABLE esclusa_format (version integer NOT NULL);
   INSERT INTO esclusa_format VALUES (0);
   CREATE TABLE esclusa_records (
     id text COLLATE "C" PRIMARY KEY,
     key text NOT NULL,
     value text NOT NULL,
     expires_at double precision,
     log_length bigint NOT NULL
   );
   CREATE INDEX esclusa_expiry ON esclusa_records (expires_at) WHERE expires_at IS NOT NULL;
   CREATE TABLE esclusa_entries (
     id text COLLATE "C",
     position bigint,
     entry text NOT NULL,
     PRIMARY KEY (id, position)
   );

   CREATE FUNCTION esclusa_now() RETURNS double precision LANGUAGE sql AS
     'SELECT floor(date_part(''epoch'', clock_timestamp()) * 1000)';

   CREATE FUNCTION esclusa_read(request json, timeout_ms integer) RETURNS text LANGUAGE plpgsql
   SET enable_seqscan = off SET plan_cache_mode = force_generic_plan SET jit = off AS $$
   DECLARE
     ids text[] := ARRAY(SELECT json_array_elements_text(request->'read'));
     lock_id bigint;
   BEGIN
     PERFORM set_config('lock_timeout', timeout_ms::text, true),
             -- A frozen client must not keep its locks.
             set_config('idle_in_transaction_session_timeout', timeout_ms::text, true);
     -- One order for everyone, so no deadlock.
     FOR lock_id IN SELECT hashtextextended(id, 0) FROM json_array_elements_text(request->'lock') id ORDER BY 1 LOOP
       PERFORM pg_advisory_xact_lock(lock_id);
     END LOOP;
     -- A new statement, so it sees what the locks' last holders committed.
     RETURN json_build_object(
       'format', (SELECT version FROM esclusa_format),
       'now', esclusa_now(),
       'rows', ARRAY(
         SELECT json_build_object('id', id, 'key', key, 'value', value, 'expiresAt', expires_at, 'logLength', log_length)
         FROM esclusa_records WHERE id = ANY (ids)),
       'tail', ARRAY(
         SELECT entry FROM esclusa_entries
         WHERE id = request#>>'{tail,id}' AND position >= (request#>>'{tail,from}')::bigint ORDER BY position));
   END $$;

   CREATE FUNCTION esclusa_write(writes json, sweep integer) RETURNS void LANGUAGE plpgsql
   SET enable_seqscan = off SET plan_cache_mode = force_generic_plan SET jit = off AS $$
   DECLARE
     w record;
     expired text;
     moment double precision := esclusa_now();
   BEGIN
     IF current_setting('synchronous_commit') = 'off' THEN
       PERFORM set_config('synchronous_commit', 'on', true);
     END IF;
     FOR w IN SELECT * FROM json_to_recordset(writes) AS x(id text, clear boolean, "row" json, entries text[]) LOOP
       IF w.clear THEN
         DELETE FROM esclusa_records WHERE id = w.id;
         DELETE FROM esclusa_entries WHERE id = w.id;
       END IF;
       CONTINUE WHEN w.row IS NULL;
       INSERT INTO esclusa_records
       SELECT w.id, r.* FROM json_to_record(w.row) AS r(key text, value text, "expiresAt" float8, "logLength" bigint)
       ON CONFLICT (id) DO UPDATE
       SET value = excluded.value, expires_at = excluded.expires_at, log_length = excluded.log_length;
       CONTINUE WHEN cardinality(w.entries) = 0;
       INSERT INTO esclusa_entries
       SELECT w.id, (w.row->>'logLength')::bigint - cardinality(w.entries) + n - 1, entry
       FROM unnest(w.entries) WITH ORDINALITY AS e(entry, n);
     END LOOP;
     FOR expired IN SELECT id FROM esclusa_records WHERE expires_at <= moment ORDER BY expires_at LIMIT sweep LOOP
       -- Whoever holds the lock may have read the record while it was live, and be about to renew it.
       CONTINUE WHEN NOT pg_try_advisory_xact_lock(hashtextextended(expired, 0));
       DELETE FROM esclusa_records WHERE id = expired AND expires_at <= moment;
       IF FOUND THEN DELETE FROM esclusa_entries WHERE id = expired; END IF;
     END LOOP;
   END $$;`,
];
