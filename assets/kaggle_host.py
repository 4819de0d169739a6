# Runs a Kaggle ConnectX agent for connect_four: a JSON line in, and a column from 0 out.
# The only argument is the agent's file.
import json
import operator
import os
import sys
import traceback


class Fields(dict):
    """A dictionary whose keys are attributes too."""

    def __init__(self, fields):
        super().__init__(fields)
        self.__dict__ = self

    def __reduce__(self):
        """Has a copy made through __init__, or it would lose its attributes."""
        return Fields, (dict(self),)


def take_pipes():
    """Keeps stdin and stdout for the game, and sends whatever the agent prints to stderr."""
    questions, answers = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w", 1, errors="replace")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return questions, answers


def load(code):
    """Runs the file afresh, and returns its last callable."""
    names = {}
    exec(code, names)
    callables = [value for value in names.values() if callable(value)]
    if not callables:
        raise ValueError("the file defines no function")
    return callables[-1]


def ask(agent, question):
    """Calls the agent with as many of the two arguments as it takes."""
    arguments = [Fields(question["observation"]), Fields(question["configuration"])]
    count = getattr(getattr(agent, "__code__", None), "co_argcount", 2)
    answer = agent(*arguments[:count])
    if isinstance(answer, bool) or not hasattr(answer, "__index__"):
        return " ".join(repr(answer).split())[:100] or "nothing"
    return operator.index(answer)


def main():
    """Answers until stdin ends. Each game gets a fresh copy of the agent, as on Kaggle."""
    path = sys.argv[1]
    questions, answers = take_pipes()
    sys.path.append(os.path.dirname(os.path.abspath(path)))
    try:
        with open(path, "rb") as file:
            code = compile(file.read(), path, "exec")
        agent = load(code)
    except BaseException:
        traceback.print_exc()
        print("cannot load", file=answers)
        return
    for number, line in enumerate(questions):
        question = json.loads(line)
        if question["new_game"] and number > 0:
            agent = load(code)
        print(ask(agent, question), file=answers)


main()
