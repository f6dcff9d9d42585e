"""The types of a haru program skill. haru provides this module whenever it runs one."""

from __future__ import annotations

from typing import Any, Literal, Protocol, TypedDict


class Trigger(TypedDict):
    type: str
    id: str
    time: str


class Sources(TypedDict):
    workspace: str
    notes_dir: str
    memory_dir: str
    index_dir: str
    logs_dir: str
    locale: Literal["en", "ko", "ja"]
    timezone: str


class Input(TypedDict):
    args: dict[str, Any]
    trigger: Trigger
    sources: Sources
    memory: dict[str, Any]


class _Content(TypedDict):
    content: str


class Output(_Content, total=False):
    frontmatter: dict[str, Any]


class Result(TypedDict, total=False):
    status: Literal["ok", "skipped", "error"]
    title: str
    summary: str
    outputs: dict[str, Output]
    data: dict[str, Any]
    suggestions: list[Any]


class Outcome(TypedDict):
    """How another skill's run ended."""

    status: Literal["ok", "skipped", "error", "denied", "unknown"]
    title: str
    summary: str
    data: dict[str, Any]
    suggestions: list[Any]
    saved: list[str]


class AiAnswer(TypedDict, total=False):
    """An optional step that failed has `reason` and `payload`, and no `text`."""

    status: Literal["ok", "skipped"]
    step_id: str
    model_id: str
    provider: str
    text: str
    reason: str
    payload: Any


class Delivery(TypedDict, total=False):
    ok: bool
    channel: str
    detail: str


class HistoryRow(TypedDict):
    id: int
    time: str
    meta: dict[str, Any]
    content: str


Rows = list[HistoryRow]


class Log(Protocol):
    def info(self, message: object) -> None: ...
    def warn(self, message: object) -> None: ...
    def error(self, message: object) -> None: ...


class Memory(Protocol):
    async def get(self, key: str) -> Any: ...
    async def set(self, key: str, value: object) -> bool: ...


class Ai(Protocol):
    async def run(self, step_id: str, payload: object = None) -> AiAnswer: ...


class History(Protocol):
    """Each method takes its options as one dict, or as keywords."""

    async def append(self, row: dict[str, Any] | None = None, **fields: object) -> HistoryRow: ...
    async def list(self, options: dict[str, Any] | None = None, **fields: object) -> Rows: ...
    async def search(self, query: str, options: dict[str, Any] | None = None, **fields: object) -> Rows: ...


class Skills(Protocol):
    async def run(self, id: str, args: dict[str, Any] | None = None) -> Outcome: ...


class Context(Protocol):
    log: Log
    memory: Memory
    ai: Ai
    history: History
    skills: Skills

    def now(self) -> str: ...
    async def notify(self, message: dict[str, Any] | None = None, **fields: object) -> Delivery: ...
