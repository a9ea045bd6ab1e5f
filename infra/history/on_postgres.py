"""Confining a query on PostgreSQL, by a role that may read the analyst tables and nothing else.

SET ROLE alone would not do: a query could undo it with set_config(). So the query runs inside a SECURITY DEFINER
function that the role owns, where PostgreSQL refuses any change of role, whoever connected.
"""

from __future__ import annotations

import socket
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from math import ceil
from typing import Any

import psycopg
from psycopg import errors

from kanly.infra.history.custom import readable_tables
from kanly.infra.history.limits import BYTES_A_VALUE, Limits, QueryRefused, Result
from kanly.infra.store.postgres import locking

ROLE = "kanly_analyst"
GRACE_SECONDS = 1

# Opening a cursor takes exactly one statement, and only one that gives rows.
_CONFINED = """
CREATE FUNCTION pg_temp.confined(statement text, most bigint, room bigint, overhead int) RETURNS SETOF json
LANGUAGE plpgsql SECURITY DEFINER AS $$
DECLARE
    selected record;
    cells json;
BEGIN
    FOR selected IN EXECUTE statement LOOP
        SELECT coalesce(json_agg(value), '[]') INTO cells FROM json_each(row_to_json(selected));
        room := room - octet_length(cells::text) - overhead * json_array_length(cells);
        IF room < 0 THEN
            RAISE program_limit_exceeded;
        END IF;
        RETURN NEXT cells;
        most := most - 1;
        EXIT WHEN most = 0;
    END LOOP;
END $$"""

_OUT_OF_BOUNDS = (
    errors.InsufficientPrivilege,
    errors.ReadOnlySqlTransaction,
    errors.InvalidCursorDefinition,
    errors.UndefinedTable,
)


def share_tables(cursor: psycopg.Cursor[Any]) -> None:
    """In a transaction, make the role if this user may, and let it read the tables if it exists."""
    with suppress(errors.InsufficientPrivilege, errors.DuplicateObject, errors.UniqueViolation):
        if not _role_exists(cursor):
            with cursor.connection.transaction():
                cursor.execute(f"CREATE ROLE {ROLE} NOLOGIN")
                cursor.execute(f"GRANT {ROLE} TO CURRENT_USER")
    # A table that does not exist yet has a null privilege.
    sql = "SELECT name FROM unnest(%s::text[]) AS name WHERE NOT has_table_privilege(%s, to_regclass(name), 'SELECT')"
    if _role_exists(cursor) and (unshared := cursor.execute(sql, [readable_tables(), ROLE]).fetchall()):
        # Two grants on one table at once would collide.
        cursor.execute(locking("grants"))
        ((schema,),) = cursor.execute("SELECT quote_ident(current_schema())").fetchall()
        cursor.execute(f"GRANT USAGE ON SCHEMA {schema} TO {ROLE}")
        cursor.execute(f"GRANT SELECT ON {', '.join(name for (name,) in unshared)} TO {ROLE}")


def run(db: str, sql: str, limits: Limits) -> Result:
    """Up to one row more than the limit. Nothing is ever committed."""
    with closing(psycopg.connect(db, application_name="kanly query", client_encoding="utf8")) as link:
        with link.transaction():
            share_tables(link.cursor())
        _become_analyst(link, limits)
        try:
            with _hanging_up(link, limits):
                arguments = [sql, limits.rows + 1, limits.bytes, BYTES_A_VALUE]
                rows = link.execute("SELECT * FROM pg_temp.confined(%s, %s, %s, %s)", arguments).fetchall()
        except (errors.ProgramLimitExceeded, errors.OutOfMemory) as error:
            raise QueryRefused.too_large(limits) from error
        except errors.QueryCanceled as error:
            raise QueryRefused.too_slow(limits) from error
        except _OUT_OF_BOUNDS as error:
            raise QueryRefused.out_of_bounds(error.diag.message_primary) from error
        except psycopg.Error as error:
            raise QueryRefused(f"The query failed: {error.diag.message_primary or error}.") from error
        return Result(_columns(link, sql), [row for (row,) in rows])


@contextmanager
def _hanging_up(link: psycopg.Connection[Any], limits: Limits) -> Iterator[None]:
    """The server looks at its statement_timeout only between functions, and not at all if it is frozen."""
    with socket.socket(fileno=socket.dup(link.fileno())) as line:
        timer = threading.Timer(limits.seconds + GRACE_SECONDS, line.shutdown, [socket.SHUT_RDWR])
        began = time.monotonic()
        timer.start()
        try:
            yield
        except psycopg.OperationalError as error:
            if link.broken and time.monotonic() - began >= limits.seconds:
                raise QueryRefused.too_slow(limits) from error
            raise
        finally:
            timer.cancel()


def _role_exists(cursor: psycopg.Cursor[Any]) -> bool:
    return bool(cursor.execute("SELECT 1 FROM pg_roles WHERE rolname = %s", [ROLE]).fetchall())


def _become_analyst(link: psycopg.Connection[Any], limits: Limits) -> None:
    # The default search path depends on the role.
    link.execute("SELECT set_config('search_path', quote_ident(current_schema()), true)")
    create = "" if _role_exists(link.cursor()) else f"CREATE ROLE {ROLE}; "
    try:
        link.execute(f"SET LOCAL ROLE {ROLE}")
        link.execute(_CONFINED)
    except psycopg.Error as error:
        raise QueryRefused(
            f"Queries run as the role {ROLE}, which this user cannot take ({error.diag.message_primary}). "
            f'Have an administrator run: {create}GRANT {ROLE} TO "{link.info.user}"; '
            f'GRANT TEMPORARY ON DATABASE "{link.info.dbname}" TO {ROLE};'
        ) from error
    link.execute("SET TRANSACTION READ ONLY")
    link.execute(f"SET LOCAL statement_timeout = {ceil(limits.seconds * 1000)}")


def _columns(link: psycopg.Connection[Any], sql: str) -> list[str]:
    """Describing a statement does not run it, and works when it has no rows."""
    link.pgconn.prepare(b"", sql.encode())
    described = link.pgconn.describe_prepared(b"")
    return [(described.fname(index) or b"").decode() for index in range(described.nfields)]
