"""The terminal's renderer: values in, cells out. Widgets know no game, table, store or key."""
