#include "run/tab.h"

#include <QLineEdit>

namespace tw {
namespace {

QList<TabType>& registeredTabs() {
    static QList<TabType> types;
    return types;
}

} // namespace

void Tab::setRuns(const PlottedRuns& plotted) {
    m_runs = plotted;
    refresh();
}

void Tab::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange)
        QMetaObject::invokeMethod(
            this, [this] { retranslate(); }, Qt::QueuedConnection);
    Translated::changeEvent(event);
}

QLineEdit* Tab::makeFilter(const QString& name) {
    auto* filter = new QLineEdit(this);
    filter->setObjectName(name);
    filter->setClearButtonEnabled(true);
    filter->setMaximumWidth(28 * fontMetrics().horizontalAdvance(u'0'));
    filter->setMinimumWidth(10 * fontMetrics().horizontalAdvance(u'0'));
    return filter;
}

bool registerTab(const TabType& type) noexcept {
    QList<TabType>& types = registeredTabs();
    types.insert(std::ranges::upper_bound(types, type.position, {}, &TabType::position) - types.begin(), type);
    return true;
}

const QList<TabType>& tabTypes() { return registeredTabs(); }

QStringList tabNames() {
    QStringList names;
    for (const TabType& type : tabTypes())
        names += QString::fromLatin1(type.name);
    return names;
}

} // namespace tw
