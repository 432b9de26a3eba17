"""The files that students are given, all generated from the table of exercises."""

import json
import re
import textwrap

from ..checking.exercises import GROUND_RULES, Exercise, exercises
from ..grading.submissions import SELF_CHECK
from .assignment import FILE_NAME, Assignment, number

FORMULA = re.compile(  # set as code, so that Markdown reads no marks in them
    r"L_sym = D\^\(-1/2\) \(D - W\) D\^\(-1/2\)|exp\(.*?\)\)|W\(A, rest\)( / (\|A\||vol\(A\)))?"
    r"|\|A\||vol\(A\)|W\[i, j\]|values\[j\]|\(values, vectors\)|\b\w+_\w+"
)
OWN_WORK = (
    "You may use numpy. A function that calls spectral_from_scratch, scikit-learn, or a Laplacian "
    "of scipy or networkx is flagged for the instructor; using the package to check your work is "
    "fine."
)
RIGHT_BUT_FOR = {
    "convention": "right under another convention that the self-check knows",
    "in_place": "right but changes an argument in place",
}
NAMES = "FUNCTION_NAMES"  # the notebook's variable for a course's own
SELF_CHECK_TEXT = f'''"""Mark your own work: python {SELF_CHECK} [your .py file or notebook]"""

import sys
from pathlib import Path

from spectral_from_scratch.course import self_check

if __name__ == "__main__":
    here = Path(__file__).parent
    work = sys.argv[1] if len(sys.argv) > 1 else here / "starter.py"
    sys.exit(0 if self_check(work, here / "{FILE_NAME}") else 1)
'''


def student_files(assignment: Assignment) -> dict[str, str]:
    return {
        "handout.md": handout(assignment),
        "starter.py": starter(assignment),
        "starter.ipynb": notebook(assignment),
        SELF_CHECK: SELF_CHECK_TEXT,
    }


def chosen(assignment: Assignment) -> list[Exercise]:
    return [exercises(assignment.conventions)[name] for name in assignment.points]


def _points(points: float) -> str:
    return f"{number(points)} point{'' if points == 1 else 's'}"


def _opening(assignment: Assignment, how: str) -> str:
    title = re.sub(r"([\\`*_\[\]<>#|$&~])", r"\\\1", assignment.title)
    rules = "\n".join(f"- {rule}" for rule in (*GROUND_RULES, OWN_WORK))
    return f"# {title}\n\n{how}\n\n{_worth(assignment)}\n\n{rules}"


def _worth(assignment: Assignment) -> str:
    total = f"{_points(assignment.total)} in all"
    if not assignment.credit:
        return f"Each function earns all of its points or none, for {total}."
    sentences = [
        f"There {'is' if assignment.total == 1 else 'are'} {total}.",
        *(
            f"A function that is {RIGHT_BUT_FOR[why]} earns {number(100 * share)}% of its points."
            for why, share in assignment.credit.items()
        ),
        *(["If both hold, the shares are multiplied."] if len(assignment.credit) > 1 else []),
        "Any other function earns all of its points or none.",
    ]
    return " ".join(sentences)


def signature(assignment: Assignment, exercise: Exercise) -> str:
    return f"{assignment.name_of(exercise.name)}({', '.join(exercise.arguments)})"


def _sections(assignment: Assignment) -> list[str]:
    return [
        f"## {index}. `{signature(assignment, exercise)}` "
        f"({_points(assignment.points[exercise.name])})\n\n"
        + FORMULA.sub(r"`\g<0>`", exercise.statement)
        for index, exercise in enumerate(chosen(assignment), start=1)
    ]


def handout(assignment: Assignment) -> str:
    how = (
        "Fill in the functions in `starter.py` or in `starter.ipynb`, and hand in that one file. "
        "To see your marks so far, with the reason for each one lost:\n\n"
        f"    python {SELF_CHECK}\n    python {SELF_CHECK} starter.ipynb\n\n"
        "The final marking has a time limit for each function, and may use other inputs of the "
        "same kinds. It runs only your functions and the top-level code that they use, so you may "
        "leave experiments in the file."
    )
    return "\n\n".join([_opening(assignment, how), *_sections(assignment)]) + "\n"


def starter(assignment: Assignment) -> str:
    opening = (
        f'"""Fill in each function. handout.md has the rules; {SELF_CHECK} marks your work."""\n\n'
        "import numpy as np  # noqa: F401"
    )
    stubs = [
        f"def {signature(assignment, exercise)}:\n{docstring(exercise)}\n"
        "    raise NotImplementedError"
        for exercise in chosen(assignment)
    ]
    return "\n\n\n".join([opening, *stubs]) + "\n"


def docstring(exercise: Exercise) -> str:
    wrapper = textwrap.TextWrapper(88, '    """', "    ", break_on_hyphens=False)
    text = wrapper.fill(exercise.statement)
    return f'{text}\n    """' if "\n" in text else f'{text}"""'


def notebook(assignment: Assignment) -> str:
    """A notebook for students that nbgrader also takes as an assignment's source."""
    how = "Fill in each function, and run the cell after it to check your work."
    imports = "import numpy as np\n\nimport spectral_from_scratch as sfs"
    if assignment.names:
        imports += f"\n\n{NAMES} = {json.dumps(assignment.names, indent=4, ensure_ascii=False)}"
    cells = [
        _cell("markdown", "rules", _opening(assignment, how)),
        _cell("code", "imports", imports),
    ]
    for exercise, section in zip(chosen(assignment), _sections(assignment), strict=True):
        name = exercise.name
        stub = (
            f"def {signature(assignment, exercise)}:\n"
            "    ### BEGIN SOLUTION\n    raise NotImplementedError\n    ### END SOLUTION"
        )
        test = f"sfs.check({assignment.name_of(name)}{_options(assignment, name)})"
        cells += [
            _cell("markdown", f"{name}-task", section),
            _cell("code", f"{name}-answer", stub, solution=True, locked=False),
            _cell("code", name, test, grade=True, points=assignment.points[name]),
        ]
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    whole = {"cells": cells, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(whole, indent=1, ensure_ascii=False) + "\n"


def _options(assignment: Assignment, name: str) -> str:
    """Those of check. Any function may call any other, so every call is told all the names."""
    option = {
        "ratio_cut": "convention",
        "ncut": "convention",
        "knn_graph": "symmetrize",
        "gaussian_graph": "gaussian_diagonal",
    }.get(name)
    chosen = f', {option}="{getattr(assignment.conventions, option)}"' if option else ""
    return chosen + (f", names={NAMES}" if assignment.names else "")


def _cell(kind: str, cell_id: str, source: str, **nbgrader: object) -> dict[str, object]:
    usual = {"schema_version": 3, "grade": False, "solution": False, "task": False, "locked": True}
    return {
        "cell_type": kind,
        "id": cell_id,
        "metadata": {"nbgrader": {**usual, "grade_id": cell_id, **nbgrader}},
        "source": source.splitlines(keepends=True),
        **({"execution_count": None, "outputs": []} if kind == "code" else {}),
    }
