#pragma once

#include "engine/tensorboard.h"
#include "theme/controls.h"

#include <QLineEdit>

namespace tw {

/// The address of the selected run's TensorBoard, or why it did not start. Hidden while none was asked for.
class TensorBoardBar final : public Translated<QFrame> {
    Q_OBJECT
public:
    explicit TensorBoardBar(QWidget* parent = nullptr);

    [[nodiscard]] TensorBoards* servers() const { return m_servers; }
    void setFolder(const QString& folder);

signals:
    void programWanted();

protected:
    void retranslate() override;

private:
    TensorBoards* m_servers = new TensorBoards(this);
    QString m_folder;
    QLabel* m_message = named("tensorBoardMessage", makeLabel());
    QLineEdit* m_url = named("tensorBoardUrl", new QLineEdit);
    QToolButton* m_browse = makeLink();
    QToolButton* m_choose = makeLink();
    QToolButton* m_close = named("closeTensorBoard", makeLink());
};

} // namespace tw
