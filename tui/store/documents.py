"""Things that are stored whole, as JSON: each shared table, this keyboard's evening, and a server's secrets."""

import json
import sqlite3
from collections.abc import Callable
from typing import Any

from tui.store.database import Database, Order


def _parse(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, TypeError):
        return None


class Documents:
    def __init__(self, database: Database) -> None:
        self._database = database

    def save(self, kind: str, key: str, contents: Callable[[], object]) -> None:
        """`contents` is called when the write happens, which may be much later. If it gives None, this deletes."""

        def write(connection: sqlite3.Connection) -> None:
            data = contents()
            if data is None:
                connection.execute(
                    "DELETE FROM documents WHERE kind = :kind AND key = :key", {"kind": kind, "key": key}
                )
            else:
                connection.execute(
                    "INSERT OR REPLACE INTO documents (kind, key, data) VALUES (:kind, :key, :data)",
                    {"kind": kind, "key": key, "data": json.dumps(data)},
                )

        self._database.write(Order.DOCUMENTS, key=(kind, key), write=write)

    def settle_on(self, kind: str, draft: str) -> str:
        """Returns the one text of this kind. If there is none yet, the draft becomes it."""
        stored = self.every(kind).get("")
        if isinstance(stored, str):
            return stored

        def write(connection: sqlite3.Connection) -> None:
            # The store may only have been out of reach.
            connection.execute(
                "INSERT OR IGNORE INTO documents (kind, key, data) VALUES (:kind, '', :data)",
                {"kind": kind, "data": json.dumps(draft)},
            )

        self._database.write(Order.DOCUMENTS, key=(kind, ""), write=write)
        return draft

    def is_waiting(self, kind: str, key: str) -> bool:
        return self._database.is_waiting(Order.DOCUMENTS, (kind, key))

    def every(self, kind: str, *, needed: bool = False) -> dict[str, Any]:
        """Returns the documents of one kind, by key. A garbled one is None."""
        self._database.flush()
        rows = self._database.read("SELECT key, data FROM documents WHERE kind = :kind", {"kind": kind}, needed=needed)
        return {key: _parse(text) for key, text in rows}
