#pragma once

#include "engine/engine.h"
#include "theme/banner.h"

#include <QComboBox>
#include <QDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QPushButton>
#include <QTreeWidget>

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
    QTreeWidget* m_list = new QTreeWidget;
    QLabel* m_status = makeParagraph(Tone::Muted);
    QPushButton* m_browse = new QPushButton;
    QPushButton* m_reconnect = new QPushButton;
    QPushButton* m_remove = new QPushButton;
    QLabel* m_addTitle = makeLabel();
    QFormLayout* m_form = new QFormLayout;
    QComboBox* m_kind = new QComboBox;
    QComboBox* m_alias = new QComboBox;
    QLineEdit* m_container = new QLineEdit;
    QLineEdit* m_address = new QLineEdit;
    QLineEdit* m_token = new QLineEdit;
    QLabel* m_hint = makeParagraph(Tone::Muted);
    Banner* m_mistake = new Banner;
    QPushButton* m_add = new QPushButton;
    QPushButton* m_close = new QPushButton;
};

} // namespace tw
