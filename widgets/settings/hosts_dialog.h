#pragma once

#include "engine/engine.h"
#include "theme/banner.h"

#include <QComboBox>
#include <QDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QTreeWidget>

namespace tw {

/// Lists the hosts with their status, and adds, reconnects and removes them. Changes take effect at once.
class HostsDialog final : public QDialog {
    Q_OBJECT
public:
    HostsDialog(Engine* engine, QWidget* parent);

signals:
    void openRequested(const QString& address);

private:
    enum Kind : quint8 { Ssh, Docker, Podman, Ray };

    void layOut();
    /// Shows the fields that the chosen kind of host needs.
    void showFields();
    void add();
    void browse();
    template <typename HostCommand>
    void send() {
        m_engine->send(HostCommand{chosenName()});
    }
    void showHosts();
    void showButtons();
    [[nodiscard]] QString chosenName() const;
    [[nodiscard]] QString statusOf(const QString& name) const;

    Engine* m_engine;
    QTreeWidget* m_list = named("hostList", new QTreeWidget);
    QLabel* m_status = makeParagraph(Tone::Muted);
    QPushButton* m_browse = named("browseHost", makeButton(tr("Open a folder there…"), this, &HostsDialog::browse));
    QPushButton* m_reconnect = named("reconnectHost", makeButton({}, this, &HostsDialog::send<command::Reconnect>));
    QPushButton* m_remove =
        named("removeHost", makeButton(tr("Remove"), this, &HostsDialog::send<command::RemoveHost>));
    QFormLayout* m_form = new QFormLayout;
    QComboBox* m_kind = named("hostKind", new QComboBox);
    QComboBox* m_alias = named("hostAlias", new QComboBox);
    QLineEdit* m_container = named("hostContainer", new QLineEdit);
    QLineEdit* m_address = named("rayAddress", new QLineEdit);
    QLineEdit* m_token = named("rayToken", new QLineEdit);
    QLabel* m_hint = makeParagraph(Tone::Muted);
    Banner* m_mistake = named("hostMistake", new Banner);
};

} // namespace tw
