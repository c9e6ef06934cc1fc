#include "base/licences.h"

#include "base/language.h"
#include "base/literals.h"

namespace tw {

QString licenceNotice() {
    return Tr::tr("Free software under the GNU General Public License, version 3, with no warranty. It uses:") +
           u"\n  Qt %1 (LGPL-3.0; Qt Charts: GPL-3.0)\n"
           "  libzip, Protocol Buffers, RE2 (BSD-3-Clause)\n"
           "  muParser (BSD-2-Clause)\n"
           "  RapidJSON, LibYAML (MIT)\n"
           "  libcsv, uchardet (LGPL-2.1-or-later)\n"
           "  SQLite (public domain)\n"
           "  zlib (Zlib)"_s.arg(QLatin1StringView(qVersion()));
}

} // namespace tw
