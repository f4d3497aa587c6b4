#!/usr/bin/env python3
"""The same command as `sheaf`."""

from searchui.cli import main

if __name__ == "__main__":
    main()
