"""Values in, cells out. Widgets know no table, store or key."""
