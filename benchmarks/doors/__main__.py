import os
import sys

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "searchui.config.settings"
django.setup()

from benchmarks.doors.measuring import report  # noqa: E402  It needs Django.

for line in report(int(sys.argv[1])):
    print(line, flush=True)
