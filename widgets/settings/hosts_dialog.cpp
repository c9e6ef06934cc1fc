#include "settings/hosts_dialog.h"

#include "base/format.h"
#include "model/host_spec.h"
#include "settings/folder_picker.h"
#include "theme/box_layout.h"
#include "theme/table.h"

#include <QHeaderView>
#include <QStyledItemDelegate>

namespace tw {

HostsDialog::HostsDialog(Engine* engine, QWidget* parent) : QDialog(parent), m_engine(engine) {
    setWindowTitle(tr("Hosts"));
    m_kind->addItems({tr("Machine or Slurm login node, over SSH"), tr("Docker container"), tr("Podman container"),
                      tr("Ray dashboard")}); // In the order of Kind.
    m_alias->setEditable(true);
    m_alias->setItemDelegate(new QStyledItemDelegate(m_alias)); // The default delegate ignores the style sheet.
    m_alias->view()->setObjectName(u"typedChoices"_s);
    m_alias->setInsertPolicy(QComboBox::NoInsert);
    m_alias->addItems(Engine::suggestedHosts());
    m_alias->setCurrentIndex(-1);
    m_container->setPlaceholderText(tr("Its name or id"));
    m_address->setPlaceholderText(u"http://head:8265"_s);
    m_token->setPlaceholderText(tr("Only if it needs one"));
    m_token->setEchoMode(QLineEdit::Password);
    layOut();
    connect(m_kind, &QComboBox::currentIndexChanged, this, &HostsDialog::showFields);
    connect(m_list, &QTreeWidget::itemDoubleClicked, m_browse, &QPushButton::click);
    connect(m_list, &QTreeWidget::currentItemChanged, this, &HostsDialog::showButtons);
    connect(engine, &Engine::hostsChanged, this, &HostsDialog::showHosts);
    connect(engine, &Engine::tasksChanged, this, &HostsDialog::showHosts);
    showFields();
    showHosts();
    m_alias->setFocus();
}

void HostsDialog::layOut() {
    m_list->setHeaderLabels({tr("Host"), tr("Status")});
    m_list->setAccessibleName(tr("Hosts"));
    m_list->setRootIsDecorated(false);
    m_list->header()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    m_list->header()->setMinimumSectionSize(20 * fontMetrics().horizontalAdvance(u'0'));
    m_mistake->setDismissable(false);
    const std::initializer_list<std::pair<QString, QWidget*>> fields{{tr("Kind"), m_kind},
                                                                     {tr("SSH host"), m_alias},
                                                                     {tr("Container"), m_container},
                                                                     {tr("Address"), m_address},
                                                                     {tr("Token"), m_token}};
    for (const auto& [label, field] : fields) {
        m_form->addRow(label, field);
        field->setAccessibleName(label);
    }
    QPushButton* confirm = named("addHost", makeButton(tr("Add"), this, &HostsDialog::add));
    confirm->setProperty("primary", true);
    auto* onHost = makeRow(kUsualSpacing, {m_browse, m_reconnect, m_remove, stretchItem()});
    auto* buttons = makeRow(kUsualSpacing, {confirm, stretchItem(), makeButton(tr("Close"), this, &QDialog::reject)});
    installLayout(this, {24, 20, 24, 16},
                  makeColumn(8, {{m_list, 1},
                                 m_status,
                                 onHost,
                                 spacingItem(12),
                                 makeTitle(TextSize::Normal, tr("Add a host")),
                                 m_form,
                                 m_hint,
                                 m_mistake,
                                 buttons}));
    confirm->setDefault(true);
    resize(80 * fontMetrics().horizontalAdvance(u'0'), 30 * fontMetrics().height());
}

QString HostsDialog::chosenName() const { return m_list->currentItem() ? m_list->currentItem()->text(0) : QString(); }

void HostsDialog::add() {
    const auto kind = Kind(m_kind->currentIndex());
    const HostSpec spec{m_alias->currentText().trimmed(),
                        kind == Ssh      ? QString()
                        : kind == Docker ? u"docker"_s
                                         : u"podman"_s,
                        kind == Ssh ? QString() : m_container->text().trimmed()};
    const QString name = kind == Ray ? dashboardName(m_address->text()) : spec.name();
    QString mistake;
    if (kind == Ray && name.isEmpty())
        mistake = tr("Type the address of the dashboard, such as http://head:8265.");
    else if (kind != Ray && kind != Ssh && spec.container.isEmpty())
        mistake = tr("Type the name or the id of the container.");
    else if (kind != Ray && !HostSpec::parse(name))
        mistake = tr("Type an alias or user@host. A port or a jump host belongs in your SSH configuration.");
    m_mistake->setLines(Banner::Warning, {mistake});
    if (!mistake.isEmpty())
        return;
    if (kind == Ray) // Add it afresh, since the token may have changed.
        m_engine->send(command::RemoveHost{name});
    m_engine->send(command::AddHost{name, m_token->text()});
    m_token->clear();
    for (QLineEdit* typed : {m_alias->lineEdit(), m_container, m_address}) // Ready for typing the next host.
        typed->selectAll();
    m_list->setCurrentItem(m_list->topLevelItem(int(m_engine->hosts().keys().indexOf(name))));
}

void HostsDialog::browse() {
    auto* picker = openDialog(new FolderPicker(m_engine, chosenName(), this));
    connect(picker, &FolderPicker::chosen, this, [this](const QString& address) {
        emit openRequested(address);
        accept();
    });
}

QString HostsDialog::statusOf(const QString& name) const {
    if (const auto outage = m_engine->hosts().value(name).outage)
        return outage->needsLogin() ? tr("Not logged in")
               : outage->cause == Outage::Unsupported
                   ? tr("Not a Linux machine")
                   : outage->sinceText(formatClock(QDateTime::fromMSecsSinceEpoch(outage->sinceMs)));
    if (!m_engine->hosts().value(name).hasAnswered)
        return tr("Connecting…");
    const auto own =
        std::ranges::count_if(m_engine->tasks(), [&](const Task& task) { return task.hostName == name && task.isOwn; });
    return tr("Connected · %n task(s)", nullptr, int(own));
}

void HostsDialog::showHosts() {
    const QStringList names = m_engine->hosts().keys();
    const QString chosen = chosenName();
    const QSignalBlocker blocker(m_list);
    setRowCount(m_list, names.size());
    for (int row = 0; const QString& name : names) {
        QTreeWidgetItem* item = m_list->topLevelItem(row++);
        item->setText(0, name);
        item->setText(1, statusOf(name));
        const std::optional<Outage> outage = m_engine->hosts().value(name).outage;
        item->setForeground(1, outage && !outage->isAsleep() ? Theme::current().warning : Theme::current().text);
    }
    m_list->setCurrentItem(m_list->topLevelItem(int(qMax<qsizetype>(0, names.indexOf(chosen)))));
    showButtons();
}

void HostsDialog::showButtons() {
    const QString name = chosenName();
    const auto [outage, hasAnswered] = m_engine->hosts().value(name);
    m_browse->setEnabled(hasAnswered && !outage && !isDashboard(name));
    m_reconnect->setText(outage && (outage->needsLogin() || outage->isAsleep()) ? outage->retryText()
                                                                                : tr("Reconnect"));
    m_reconnect->setEnabled(outage.has_value());
    m_remove->setEnabled(!name.isEmpty());
    setTextOrHide(m_status, outage            ? outage->reason
                            : !name.isEmpty() ? QString()
                                              : tr("No host yet. Its tasks will appear beside those of this machine."));
}

void HostsDialog::showFields() {
    const auto kind = Kind(m_kind->currentIndex());
    m_form->setRowVisible(m_alias, kind != Ray);
    m_form->setRowVisible(m_container, kind == Docker || kind == Podman);
    m_form->setRowVisible(m_address, kind == Ray);
    m_form->setRowVisible(m_token, kind == Ray);
    m_alias->lineEdit()->setPlaceholderText(kind == Ssh ? tr("An alias, or user@host") : tr("Empty for this machine"));
    m_hint->setText(
        kind == Ray
            ? tr("A typed token is not stored. Without one, Ray's own is sent if the dashboard asks: from RAY_AUTH_TOKEN or ~/.ray/auth_token.")
            : tr("Your own ssh, keys and known hosts are used. Nothing is installed or written there, and no password is stored."));
    m_mistake->setLines(Banner::Warning, {});
}

} // namespace tw
