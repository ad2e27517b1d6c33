"""Things that are stored whole, as JSON: each shared table, and this keyboard's evening."""

import json
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from tui.store.database import Database, Order


class Documents:
    def __init__(self, database: Database) -> None:
        self._database = database

    def save(self, kind: str, key: str, contents: Callable[[], object]) -> None:
        """`contents` is asked when the write happens, which may be much later. None deletes the document."""

        def write(connection: sqlite3.Connection) -> None:
            if (data := contents()) is None:
                connection.execute("DELETE FROM documents WHERE (kind, key) = (?, ?)", (kind, key))
            else:
                connection.execute("INSERT OR REPLACE INTO documents VALUES (?, ?, ?)", (kind, key, json.dumps(data)))

        self._database.keep(Order.DOCUMENTS, (kind, key), write)

    def is_waiting(self, kind: str, key: str) -> bool:
        return (kind, key) in self._database.waiting(Order.DOCUMENTS)

    def every(self, kind: str, *, needed: bool = False) -> dict[str, Any]:
        """A garbled one is given as None."""
        found: dict[str, Any] = {}
        for key, text in self._database.read("SELECT key, data FROM documents WHERE kind = ?", (kind,), needed=needed):
            found[key] = None
            with suppress(ValueError, TypeError):
                found[key] = json.loads(text)
        return found
