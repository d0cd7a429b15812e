"""The tables of a campaign file, format 1."""

from sqlalchemy import Boolean, Column, Index, Integer, LargeBinary, MetaData, String, Table

metadata = MetaData()

entities = Table(
    "entities",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("kind", String, nullable=False),
    Column("name", String, nullable=False),
    Column("system", String, nullable=False),
    Column("group", String, nullable=False),
    Column("party", Boolean, nullable=False),
    Column("portrait", String, nullable=False),
    Column("player", String, nullable=False),
    Column("owner", Integer),
    Column("status", String, nullable=False),
    Column("document", String, nullable=False),
)

steps = Table(
    "steps",
    metadata,
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("title", String, nullable=False),
    Column("play", String, nullable=False),
    Column("events", String),
    Column("changes", LargeBinary, nullable=False),
)
Index("steps_logged", steps.c.number, sqlite_where=steps.c.events.is_not(None))

pictures = Table(
    "pictures",
    metadata,
    Column("digest", String, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

head = Table(
    "head",
    metadata,
    Column("revision", Integer, nullable=False),
    Column("position", Integer, nullable=False),
    Column("pending", String),
)
