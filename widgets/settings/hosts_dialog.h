#pragma once

#include "engine/engine.h"
#include "theme/banner.h"

#include <QDialog>

class QComboBox;
class QFormLayout;
class QLineEdit;
class QPushButton;
class QTreeWidget;

namespace tw {

/// Lists the hosts and how each fares, and adds, reconnects and removes them. Changes take effect at once.
class HostsDialog final : public Translated<QDialog> {
    Q_OBJECT
public:
    HostsDialog(Engine* engine, QWidget* parent);

signals:
    void openRequested(const QString& address);

protected:
    void retranslate() override;

private:
    enum Kind : quint8 { Ssh, Docker, Podman, Ray };

    void layOut();
    void add();
    void browse();
    void showHosts();
    void showButtons();
    [[nodiscard]] QString chosenName() const;
    [[nodiscard]] QString statusOf(const QString& name) const;

    Engine* m_engine;
    QTreeWidget* m_list;
    QLabel* m_status = makeLabel(Tone::Muted);
    QPushButton* m_browse;
    QPushButton* m_reconnect;
    QPushButton* m_remove;
    QLabel* m_addTitle = makeLabel();
    QFormLayout* m_form;
    QComboBox* m_kind;
    QComboBox* m_alias;
    QLineEdit* m_container;
    QLineEdit* m_address;
    QLineEdit* m_token;
    QLabel* m_hint = makeLabel(Tone::Muted);
    Banner* m_mistake = new Banner;
    QPushButton* m_add;
    QPushButton* m_close;
};

} // namespace tw
