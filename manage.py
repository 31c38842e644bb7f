#!/usr/bin/env python3
from pokerroll.cli import manage

if __name__ == "__main__":
    manage()
