"""Version 1. Programs rely on it: names may be added here, and never changed or removed."""
