"""Runs a Kaggle ConnectX agent for connect_four: a JSON line in, and a column from 0 out.

The only argument is the agent's file.
"""

import sys

# Python puts the current folder first, where a json.py would stand in for the library's.
if "" in sys.path:
    sys.path.remove("")

import json
import operator
import os
import traceback
from types import CodeType
from typing import Any, Callable, Dict, List, TextIO, Tuple

Agent = Callable[..., Any]


class Fields(Dict[str, Any]):
    """A dictionary whose keys are attributes too."""

    def __init__(self, fields: Dict[str, Any]) -> None:
        """Takes a copy of the fields."""
        super().__init__(fields)
        self.__dict__ = self

    def __reduce__(self) -> Tuple[Any, ...]:
        """Has a copy made through __init__, or it would lose its attributes."""
        return Fields, (dict(self),)


def take_pipes() -> Tuple[TextIO, TextIO]:
    """Keeps stdin and stdout for the game, and sends whatever the agent prints to stderr."""
    questions = os.fdopen(os.dup(0), encoding="utf-8")
    answers = os.fdopen(os.dup(1), "w", 1, encoding="utf-8", errors="replace")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return questions, answers


def forget_modules(folder: str) -> None:
    """Drops the modules that were imported from the agent's folder, since they may hold its state."""
    for name, module in list(sys.modules.items()):
        own = os.path.join(folder, name.partition(".")[0])
        file = getattr(module, "__dict__", {}).get("__file__") or ""
        if file == own + ".py" or file.startswith(own + os.sep):
            del sys.modules[name]


def load(code: CodeType, folder: str) -> Agent:
    """Runs the file afresh, and returns its last callable."""
    forget_modules(folder)
    names: Dict[str, Any] = {}
    exec(code, names)
    callables: List[Agent] = [value for value in names.values() if callable(value)]
    if not callables:
        raise ValueError("the file defines no function")
    return callables[-1]


def ask(agent: Agent, question: Dict[str, Any]) -> str:
    """Calls the agent with as many of the two arguments as it takes."""
    arguments = [Fields(question["observation"]), Fields(question["configuration"])]
    count = getattr(getattr(agent, "__code__", None), "co_argcount", 2)
    answer = agent(*arguments[:count])
    if isinstance(answer, bool) or not hasattr(answer, "__index__"):
        return " ".join(repr(answer).split())[:100] or "nothing"
    return str(operator.index(answer))


def main() -> None:
    """Answers until stdin ends. Each game gets a fresh copy of the agent, as on Kaggle."""
    del sys.argv[0]
    path = sys.argv[0]
    folder = os.path.dirname(os.path.abspath(path))
    questions, answers = take_pipes()
    sys.path.append(folder)
    try:
        with open(path, "rb") as file:
            code = compile(file.read(), path, "exec")
        agent = load(code, folder)
    except BaseException:
        traceback.print_exc()
        print("cannot load", file=answers)
        return
    for number, line in enumerate(questions):
        question = json.loads(line)
        if question["new_game"] and number > 0:
            agent = load(code, folder)
        print(ask(agent, question), file=answers)


main()
