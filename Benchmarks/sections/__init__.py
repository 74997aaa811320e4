"""Each section is a function that takes a plan and yields rows of the report."""
