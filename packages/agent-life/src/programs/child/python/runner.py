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
from concurrent.futures import Future, wait
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from collections.abc import Awaitable, Coroutine

    import haru_skill

    T = TypeVar("T")
    Answer = Coroutine[Any, Any, T]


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

    def call(self, method: str, *args: object) -> Answer[Any]:
        """Sends the call at once, so that a write is not lost if the skill forgets to await it."""
        number = next(self._ids)
        answer: Future[Any] = Future()
        self._waiting[number] = answer
        try:
            self.send({"type": "call", "id": number, "method": method, "args": exact(args, as_text=False)})
        except BaseException:
            del self._waiting[number]
            raise

        async def answered() -> Any:
            return await asyncio.wrap_future(answer)

        return answered()

    def finish(self, message: dict[str, object]) -> None:
        """An answer sent to a process that has gone would break the pipe, with the result still in it."""
        wait(self._waiting.copy().values())
        self.send(message)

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
    def get(self, key: str) -> Answer[Any]:
        return self._pipe.call("memory.get", key)

    def set(self, key: str, value: object) -> Answer[bool]:
        return self._pipe.call("memory.set", key, value)


class Ai(Remote):
    def run(self, step_id: str, payload: object = None) -> Answer[haru_skill.AiAnswer]:
        return self._pipe.call("ai.run", step_id, payload)


def merged(options: object, fields: dict[str, object]) -> object:
    """What is not a dict goes to haru as it is, which says what is wrong with it."""
    if options is None:
        return fields
    return {**options, **fields} if isinstance(options, dict) else options


class History(Remote):
    def append(self, row: dict[str, Any] | None = None, **fields: object) -> Answer[haru_skill.HistoryRow]:
        return self._pipe.call("history.append", merged(row, fields))

    def list(self, options: dict[str, Any] | None = None, **fields: object) -> Answer[haru_skill.Rows]:
        return self._pipe.call("history.list", merged(options, fields))

    def search(self, query: str, options: dict[str, Any] | None = None, **fields: object) -> Answer[haru_skill.Rows]:
        return self._pipe.call("history.search", query, merged(options, fields))


class Skills(Remote):
    def run(self, id: str, args: dict[str, Any] | None = None) -> Answer[haru_skill.Outcome]:
        return self._pipe.call("skills.run", id, args)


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

    def notify(self, message: dict[str, Any] | None = None, **fields: object) -> Answer[haru_skill.Delivery]:
        return self._pipe.call("notify", merged(message, fields))


class SourceLoader(machinery.SourceFileLoader):
    """Never reads __pycache__, which the skill's hash leaves out."""

    def get_code(self, fullname: str) -> types.CodeType:
        data = self.get_data(self.path)
        # Windows PowerShell saves UTF-16, which Python does not take as source.
        is_wide = data.startswith((b"\xff\xfe", b"\xfe\xff"))
        return self.source_to_code(data.decode("utf-16") if is_wide else data, self.path)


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
    return await result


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
        pipe.finish({"type": "threw", "cause": f"{type(error).__name__}: {error}"})
        return
    try:
        pipe.finish({"type": "returned", "value": exact(value, as_text=True)})
    except (TypeError, ValueError, RecursionError) as error:
        pipe.finish({"type": "cut off", "cause": f"The skill's result is not JSON. {error}"})


main()
