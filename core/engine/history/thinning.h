#pragma once

#include "hosts/local/stored_database.h"

namespace tw {

/// Does nothing while the history's database is within `limit` bytes. Otherwise it frees a fifth of that: it drops the
/// oldest copies of remote runs beyond their half, merges old samples ever more coarsely, and at last drops the oldest
/// recordings.
void fitHistory(StoredDatabase& database, qint64 limit);

} // namespace tw
