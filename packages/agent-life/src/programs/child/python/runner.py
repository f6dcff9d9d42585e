"""The process of a Python skill. ../protocol.ts describes its messages."""

from __future__ import annotations

import asyncio
import datetime
import importlib.machinery as machinery
import importlib.util
import inspect
import itertools
import json
import os
import sys
import threading
import traceback
import types
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any, cast

if TYPE_CHECKING:
    from collections.abc import Awaitable

    import haru_skill


def to_json(value: object) -> str:
    if isinstance(value, (datetime.date, datetime.time)):
        return value.isoformat()
    if isinstance(value, os.PathLike):
        return str(os.fspath(value))
    raise TypeError(f"A value of type {type(value).__name__} cannot be sent as JSON.")


def exact(value: object, as_text: bool) -> object:
    """haru's numbers are doubles, which would round a long id. It becomes text, or is refused."""
    if isinstance(value, dict):
        return {key: exact(item, as_text) for key, item in value.items()}
    if isinstance(value, (list, tuple)):
        return [exact(item, as_text) for item in value]
    if not isinstance(value, int) or abs(value) < 2**53:
        return value
    if as_text:
        return str(value)
    raise ValueError(f"{value} has too many digits to be kept exactly. Pass it as a str.")


class Pipe:
    """Descriptor 3. A thread reads haru's answers, so that calls may come from any thread or event loop."""

    def __init__(self) -> None:
        os.set_inheritable(3, False)
        self._reader = os.fdopen(3, "rb", closefd=False)
        self._writer = os.fdopen(3, "wb", closefd=False)
        self._writing = threading.Lock()
        self._ids = itertools.count(1)
        self._waiting: dict[int, Future[Any]] = {}
        self.start: dict[str, Any] = json.loads(self._reader.readline())
        threading.Thread(target=self._listen, daemon=True).start()

    def send(self, message: dict[str, object]) -> None:
        text = json.dumps(message, allow_nan=False, ensure_ascii=False, default=to_json)
        with self._writing:
            self._writer.write(text.encode(errors="backslashreplace") + b"\n")
            self._writer.flush()

    async def call(self, method: str, *args: object) -> Any:
        number = next(self._ids)
        answer: Future[Any] = Future()
        self._waiting[number] = answer
        self.send({"type": "call", "id": number, "method": method, "args": exact(args, as_text=False)})
        return await asyncio.wrap_future(answer)

    def _listen(self) -> None:
        for line in self._reader:
            reply = json.loads(line)
            answer = self._waiting.pop(reply["id"])
            if not answer.set_running_or_notify_cancel():
                continue
            if "error" in reply:
                answer.set_exception(RuntimeError(reply["error"]))
            else:
                answer.set_result(reply.get("value"))


class Remote:
    def __init__(self, pipe: Pipe) -> None:
        self._pipe = pipe


class Log(Remote):
    def info(self, message: object) -> None:
        self._pipe.send({"type": "log", "level": "info", "text": str(message)})

    def warn(self, message: object) -> None:
        self._pipe.send({"type": "log", "level": "warn", "text": str(message)})

    def error(self, message: object) -> None:
        self._pipe.send({"type": "log", "level": "error", "text": str(message)})


class Memory(Remote):
    async def get(self, key: str) -> Any:
        return await self._pipe.call("memory.get", key)

    async def set(self, key: str, value: object) -> bool:
        return bool(await self._pipe.call("memory.set", key, value))


class Ai(Remote):
    async def run(self, step_id: str, payload: object = None) -> haru_skill.AiAnswer:
        return cast("haru_skill.AiAnswer", await self._pipe.call("ai.run", step_id, payload))


def merged(options: object, fields: dict[str, object]) -> object:
    """What is not a dict goes to haru as it is, which says what is wrong with it."""
    if options is None:
        return fields
    return {**options, **fields} if isinstance(options, dict) else options


class History(Remote):
    async def append(self, row: dict[str, Any] | None = None, **fields: object) -> haru_skill.HistoryRow:
        return cast("haru_skill.HistoryRow", await self._pipe.call("history.append", merged(row, fields)))

    async def list(self, options: dict[str, Any] | None = None, **fields: object) -> haru_skill.Rows:
        return cast("haru_skill.Rows", await self._pipe.call("history.list", merged(options, fields)))

    async def search(self, query: str, options: dict[str, Any] | None = None, **fields: object) -> haru_skill.Rows:
        return cast("haru_skill.Rows", await self._pipe.call("history.search", query, merged(options, fields)))


class Skills(Remote):
    async def run(self, id: str, args: dict[str, Any] | None = None) -> haru_skill.Outcome:
        return cast("haru_skill.Outcome", await self._pipe.call("skills.run", id, args))


class Context(Remote):
    def __init__(self, pipe: Pipe) -> None:
        super().__init__(pipe)
        self.log: haru_skill.Log = Log(pipe)
        self.memory: haru_skill.Memory = Memory(pipe)
        self.ai: haru_skill.Ai = Ai(pipe)
        self.history: haru_skill.History = History(pipe)
        self.skills: haru_skill.Skills = Skills(pipe)

    def now(self) -> str:
        return datetime.datetime.now(datetime.timezone.utc).isoformat()

    async def notify(self, message: dict[str, Any] | None = None, **fields: object) -> haru_skill.Delivery:
        return cast("haru_skill.Delivery", await self._pipe.call("notify", merged(message, fields)))


class SourceLoader(machinery.SourceFileLoader):
    """Never reads __pycache__, which the skill's hash leaves out."""

    def get_code(self, fullname: str) -> types.CodeType:
        return self.source_to_code(self.get_data(self.path), self.path)


def find_sources(path: str) -> machinery.FileFinder:
    """Serves every folder but the interpreter's own, where the cache saves much time."""
    full = os.path.join(os.path.abspath(path), "")
    is_installed = {"site-packages", "dist-packages"} & set(full.split(os.sep))
    if is_installed or full.startswith(os.path.join(os.path.dirname(os.__file__), "")) or not os.path.isdir(full):
        raise ImportError(path)
    return machinery.FileFinder(
        path,
        (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES),
        (SourceLoader, machinery.SOURCE_SUFFIXES),
    )


def load(entry: str) -> types.ModuleType:
    sys.path_hooks.insert(0, find_sources)
    # Last, so that a skill's calendar.py or email.py does not hide the standard one.
    sys.path.append(os.path.dirname(entry))
    sys.argv = [entry]
    name = os.path.splitext(os.path.basename(entry))[0]
    name = name if name == "main" else f"skill_{name}"
    loader = SourceLoader(name, entry)
    spec = machinery.ModuleSpec(name, loader, origin=entry)
    spec.has_location = True
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    return module


async def awaited(result: Awaitable[object]) -> object:
    value = await result
    # One turn of the loop sends the calls of tasks that the skill made last.
    await asyncio.sleep(0)
    return value


def run(pipe: Pipe) -> object:
    start = pipe.start
    module = sys.modules["haru_skill"] = types.ModuleType("haru_skill")
    exec(compile(start["types"], "<haru_skill>", "exec"), module.__dict__)
    handler = getattr(load(start["entry"]), start["handler"], None)
    if not callable(handler):
        raise LookupError(f"{start['entry']} has no function named {start['handler']}.")
    context: haru_skill.Context = Context(pipe)
    result = handler(context, start["input"])
    return asyncio.run(awaited(result)) if inspect.isawaitable(result) else result


def main() -> None:
    pipe = Pipe()
    pipe.send({"type": "started"})
    try:
        value = run(pipe)
    except Exception as error:
        traceback.print_exc()
        pipe.send({"type": "threw", "cause": f"{type(error).__name__}: {error}"})
        return
    try:
        pipe.send({"type": "returned", "value": exact(value, as_text=True)})
    except (TypeError, ValueError, RecursionError) as error:
        pipe.send({"type": "cut off", "cause": f"The skill's result is not JSON. {error}"})


main()
