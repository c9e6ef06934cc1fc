#include "model/phase.h"

#include "base/language.h"
#include "base/literals.h"

namespace tw {
namespace {

const QStringList& phaseNames() {
    static const QStringList names = u" downloading loading preparing training evaluating saving"_s.split(u' ');
    return names;
}

} // namespace

QString Phase::name() const { return phaseNames().at(kind); }

Phase::Kind Phase::named(const QString& name) { return Kind(qMax<qsizetype>(0, phaseNames().indexOf(name))); }

QString Phase::text() const {
    const QStringList texts{{},
                            Tr::tr("Downloading"),
                            Tr::tr("Loading the model"),
                            Tr::tr("Preparing the data"),
                            {},
                            detail.isEmpty() ? Tr::tr("Evaluating") : Tr::tr("Evaluating set %1").arg(detail),
                            Tr::tr("Saving")};
    return texts.at(kind);
}

} // namespace tw
