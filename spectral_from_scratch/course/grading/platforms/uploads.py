"""Marks in the form that each platform takes back.

Sources: lib/gradebook_importer.rb of Canvas, mod/assign/feedback/offline/importgradeslib.php of
Moodle, and docs/specs.md of Gradescope's autograder_samples.
"""

import json
from collections.abc import Sequence

from ....files.writers import csv_table
from ...handouts.assignment import points_text
from ...printing import printable
from ..marks import Marks
from ..reports import headline, remarks


def upload_table(platform: str, everyone: Sequence[Marks]) -> str:
    assignment = everyone[0].assignment
    rows = [
        (printable(marks.student.name), marks.student.id, points_text(marks.total))
        for marks in everyone
        if marks.student
    ]
    if platform == "canvas":
        # Canvas reads each column after Section as an assignment, so there is only the total.
        return csv_table(
            ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", assignment.title],
            ([name, user, "", "", "", total] for name, user, total in rows),
        )
    return csv_table(
        ["Identifier", "Full name", "Grade", "Last modified (grade)"],
        ([f"Participant {user}", name, total, ""] for name, user, total in rows),
    )


def gradescope_results(marks: Marks) -> str:
    assignment = marks.assignment
    tests = [
        {
            "name": assignment.name_of(exercise),
            "score": marks.score(exercise),
            "max_score": points,
            "status": "failed" if marks.verdicts[exercise].feedback else "passed",
            "output": printable(marks.verdicts[exercise].feedback or "Right."),
            "output_format": "text",
            "visibility": assignment.visibility_of(exercise),
        }
        for exercise, points in assignment.points.items()
    ]
    # The total would give away the results that are held back.
    shows_all = all(test["visibility"] == "visible" for test in tests)
    results = {
        "score": marks.total,
        "output": printable(
            "\n".join([headline(marks) if shows_all else marks.name, *remarks(marks)])
        ),
        "output_format": "text",
        "tests": tests,
        "extra_data": {"flags": marks.flags},
    }
    return json.dumps(results, indent=2) + "\n"
