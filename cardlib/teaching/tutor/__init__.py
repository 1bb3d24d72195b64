"""Questions, exercises, wrong beliefs, practice and progress."""
