"""Play games over HTTP through faults of the servers, the database, its disk and the clock."""
