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

const QList<TabGroup>& tabGroups() {
    static const QList<TabGroup> groups{
        {u"charts"_s, QT_TRANSLATE_NOOP("Tabs", "&Charts"), {u"overview"_s, u"metrics"_s}},
        {u"health"_s, QT_TRANSLATE_NOOP("Tabs", "&Health"), {u"health"_s}, {u"checkpoints"_s}},
        {u"system"_s, QT_TRANSLATE_NOOP("Tabs", "S&ystem"), {u"history"_s, u"system"_s, u"efficiency"_s}},
        {u"arguments"_s, QT_TRANSLATE_NOOP("Tabs", "&Arguments"), {u"arguments"_s}},
        {u"outputs"_s, QT_TRANSLATE_NOOP("Tabs", "&Outputs"), {u"results"_s, u"texts"_s, u"media"_s}}};
    return groups;
}

QStringList tabNames() {
    QStringList names;
    for (const TabType& type : tabTypes())
        names += QString::fromLatin1(type.name);
    for (const TabGroup& group : tabGroups())
        names << group.name << group.parts;
    names.removeDuplicates();
    return names;
}

} // namespace tw
