"""`whyfor export`: the report or the delivery file, with no display."""

from argparse import Namespace
from dataclasses import replace

from explain_core.delivery import why
from explain_core.language import _

from ..report.export import check_export, export_report
from .console import check_not_read, open_files, progress, say


def run(asked: Namespace) -> int:
    delivering = asked.out.suffix.lower() == why.SUFFIX
    if asked.template or not delivering:
        check_export(asked.out, asked.template)
    check_not_read(asked.out, [*asked.files, *filter(None, [asked.template])])
    with progress("export"):
        document = open_files(asked)
        workspace = document.workspace
        if asked.case_column:
            workspace = replace(workspace, case_column=document.study.column(asked.case_column).name)
        if delivering:
            print(why.deliver(workspace, asked.out, document.selection, case_column=asked.case_column))
        else:
            export_report(workspace, asked.out, asked.template, document.selection)
    say(document.study.notes)
    print(_("Wrote {file}", file=asked.out))
    return 0
