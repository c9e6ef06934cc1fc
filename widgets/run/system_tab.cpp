#include "engine/engine.h"
#include "run/system_panel.h"
#include "run/tab.h"
#include "theme/box_layout.h"
#include "theme/table.h"

namespace tw {
namespace {

/// The machine under the run, and where each rank runs if the trainer has logged that.
class SystemTab final : public Tab {
    Q_DECLARE_TR_FUNCTIONS(SystemTab)

public:
    explicit SystemTab(const TabContext& context) : m_machine(new SystemPanel(context.engine)) {
        installLayout(this, {}, makeColumn(kUsualSpacing, {{m_machine, 1}, {m_ranks, 2}}));
        m_ranks->setMinimumHeight(1);
    }

protected:
    void retranslate() override {
        m_machine->setRun(run());
        QList<QStringList> rows;
        for (const RankLocation& rank : run() ? run()->ranks : QList<RankLocation>())
            rows += QStringList{rank.name, rank.host, rank.device};
        m_ranks->setAccessibleName(tr("Ranks"));
        m_ranks->setContents({tr("Rank"), tr("Host"), tr("Device")}, rows, 2);
        m_ranks->setVisible(!rows.isEmpty());
    }

private:
    SystemPanel* m_machine;
    Table* m_ranks = new Table(u"ranks"_s);
};

const bool registeredSystemTab = registerTab({.position = 60,
                                              .name = "system",
                                              .title = QT_TRANSLATE_NOOP("Tabs", "System"),
                                              .menuText = QT_TRANSLATE_NOOP("Tabs", "S&ystem"),
                                              .make = makeTab<SystemTab>});

} // namespace
} // namespace tw
