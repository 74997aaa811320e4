#pragma once

#include <sqlite3.h>

// Swift can import neither a variadic function nor a macro with a cast.

static inline int weft_sqlite_set_untouched_at_close(sqlite3 *database, int is_untouched) {
  return sqlite3_db_config(database, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, is_untouched, (int *)0);
}

static inline sqlite3_destructor_type weft_sqlite_transient(void) { return SQLITE_TRANSIENT; }
