#include "model/phase.h"

#include "base/literals.h"

#include <QCoreApplication>

namespace tw {
namespace {

struct PhaseText {
    Q_DECLARE_TR_FUNCTIONS(PhaseText)
};

const QStringList& phaseNames() {
    static const QStringList names = u" downloading loading preparing training evaluating saving"_s.split(u' ');
    return names;
}

} // namespace

QString Phase::name() const { return phaseNames().at(kind); }

Phase::Kind Phase::named(const QString& name) { return Kind(qMax<qsizetype>(0, phaseNames().indexOf(name))); }

QString Phase::text() const {
    const QStringList texts{{},
                            PhaseText::tr("Downloading"),
                            PhaseText::tr("Loading the model"),
                            PhaseText::tr("Preparing the data"),
                            {},
                            detail.isEmpty() ? PhaseText::tr("Evaluating")
                                             : PhaseText::tr("Evaluating set %1").arg(detail),
                            PhaseText::tr("Saving")};
    return texts.at(kind);
}

} // namespace tw
