"""The class's file: making it, checking it, and keeping a second server away from it."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any, Literal

from cardlib.message import BadInput, Message

FILE, LOCK = "class.sqlite", "class.lock"
APPLICATION = int.from_bytes(b"card")
TRIAL_BYTES = 65_536  # far more than a usual message of a tablet's

# From one version to the next, within a transaction: so not with `executescript`, which commits.
Migration = Callable[[sqlite3.Connection], None]


class Database(sqlite3.Connection):
    """A connection that remembers when a `with` block could not be written."""

    lock: sqlite3.Connection
    _fault = ""

    def __exit__(self, kind: Any, error: Any, trace: Any) -> Literal[False]:
        if isinstance(error, sqlite3.Error):
            self._fault = str(error)
        try:
            return super().__exit__(kind, error, trace)
        except sqlite3.Error as failed:
            self._fault = str(failed)
            raise

    def fault(self) -> str:
        """Why writing fails, if it still does. A small change may fit by luck, so it tries more."""
        if self._fault:
            self._fault = ""
            with suppress(sqlite3.Error), self:
                self.execute("BEGIN")
                self.execute(f"CREATE TABLE trial AS SELECT zeroblob({TRIAL_BYTES})")
                self.execute("DROP TABLE trial")
        return self._fault

    def close(self) -> None:
        super().close()
        self.lock.close()


def open_class(
    folder: Path, settings: Mapping[str, str], migrations: Sequence[Migration]
) -> Database:
    """The folder's class, or a new one with these settings. The migrations begin at version 1."""
    path = folder / FILE
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with ExitStack() as if_refused:
            lock = if_refused.enter_context(closing(_lock(folder)))
            if not path.exists():
                _create(path, settings, version=len(migrations) + 1)
            if not path.stat().st_size:  # SQLite would take it for a new database
                raise BadInput(Message("class.empty_file", path=str(path)))
            db = sqlite3.connect(path, factory=Database)
            db.lock = lock
            if_refused.callback(db.close)
            _check(db, path)
            db.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON")
            _migrate(db, migrations)
            if_refused.pop_all()
            return db
    except sqlite3.OperationalError as error:
        raise BadInput(Message("class.bad_file", path=str(path), why=str(error))) from None
    except sqlite3.DatabaseError:
        raise BadInput(Message("class.damaged_file", path=str(path))) from None


def _lock(folder: Path) -> sqlite3.Connection:
    """The system frees it however the server ends. Other programs can still read the class."""
    lock = sqlite3.connect(folder / LOCK, timeout=0)
    try:
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        lock.close()
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise BadInput(Message("class.open_already", path=str(folder))) from None
        raise BadInput(Message("class.bad_file", path=str(folder / LOCK), why=str(error))) from None
    return lock


def _create(path: Path, settings: Mapping[str, str], version: int) -> None:
    """Under another name until it is whole."""
    draft = path.with_name(f"{FILE}.new")
    schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
    marks = f"PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {version};"
    draft.unlink(missing_ok=True)
    draft.touch(0o600)
    try:
        with closing(sqlite3.connect(draft)) as db, db:
            db.executescript(f"PRAGMA journal_mode = MEMORY; BEGIN; {schema} {marks}")
            db.executemany("INSERT INTO settings VALUES (?, ?)", settings.items())
        # SQLite would play a deleted class's journal back into this one.
        path.with_name(f"{FILE}-journal").unlink(missing_ok=True)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _check(db: Database, path: Path) -> None:
    if db.execute("PRAGMA application_id").fetchone() != (APPLICATION,):
        raise BadInput(Message("class.foreign_file", path=str(path)))
    if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",) or _has_blanked_text(db):
        raise BadInput(Message("class.damaged_file", path=str(path)))


def _has_blanked_text(db: Database) -> bool:
    """The last page of a long text has no structure that SQLite could check."""
    columns = db.execute(
        "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c"
        " WHERE t.type = 'table' AND c.type = 'TEXT'"
    ).fetchall()
    query = 'SELECT 1 FROM "{}" WHERE instr(CAST("{}" AS BLOB), zeroblob(256))'
    return any(db.execute(query.format(*column)).fetchone() for column in columns)


def _migrate(db: Database, migrations: Sequence[Migration]) -> None:
    (found,), known = db.execute("PRAGMA user_version").fetchone(), len(migrations) + 1
    if found > known:
        raise BadInput(Message("file.newer", found=found, known=known))
    if found < known:
        with db:
            db.execute("BEGIN")
            for migration in migrations[found - 1 :]:
                migration(db)
            db.execute(f"PRAGMA user_version = {known}")
