"""What was shown is on the disk, and writes that come together share a sync."""

from types import SimpleNamespace

from tests.rig import new_store
from tests.store.test_store import guess, sql, table_of
from tui.serve.flow import RemoteLink


def test_every_commit_is_synced(tmp_path):
    read = new_store(tmp_path).database.read
    full = 2
    assert [read(f"PRAGMA {name}")[0][0] for name in ("synchronous", "checkpoint_fullfsync")] == [full, 1]


class Wire:
    def __init__(self, folder):
        self.folder, self.seen = folder, []

    def write(self, text):
        self.seen.append((text, sql(self.folder, "SELECT count(*) FROM moves")[0][0]))

    def unsent(self):
        return 0


def test_moves_at_many_tables_share_a_commit_and_no_guest_is_sent_one_before_it(tmp_path):
    store = new_store(tmp_path)
    tables = [table_of(store) for _ in range(5)]
    for table in tables:
        table.match.served = True
    link = RemoteLink(wire := Wire(tmp_path), store, dismiss=print)
    link.attach(SimpleNamespace(TAKES_THE_SCREEN=False, feed=len))
    statements = []
    store.database._connection.set_trace_callback(statements.append)
    with store.database.sharing_syncs():
        for number, table in enumerate(tables):
            guess(table)
            link.send(f"move {number}")
        assert wire.seen == []
        store.clock.advance(1)
        assert wire.seen == [(f"move {number}", 5) for number in range(5)]
    assert statements.count("COMMIT") == 1
