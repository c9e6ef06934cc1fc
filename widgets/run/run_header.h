#pragma once

#include "model/run_snapshot.h"
#include "theme/controls.h"

#include <QGridLayout>
#include <QLineEdit>

#include <array>

namespace tw {

/// The top of a run's page: name, state, command, logging folder and the main figures.
class RunHeader final : public Translated<> {
    Q_OBJECT
public:
    explicit RunHeader(QWidget* parent = nullptr);

    /// `run` is the detail of `summary` as far as it has been read.
    void setRun(const SummaryPtr& summary, const DetailPtr& run);
    void clear() { m_summary = m_run = nullptr; }
    void setPaused(bool isPaused);
    void copyCommand();

signals:
    void openRequested(const QString& path);
    void pauseToggled();

protected:
    void retranslate() override;
    void resizeEvent(QResizeEvent* event) override;

private:
    enum FigureName : quint8 { Step, Epoch, Loss, EvalLoss, Speed, Tokens, Finish, Updated, FigureCount };
    struct Figure {
        QLabel* caption = new ElidedLabel(Tone::Muted);
        QLabel* value = new ElidedLabel;
    };

    [[nodiscard]] QString facts() const;
    void showFigures();
    void fitFigures();
    void showState();

    SummaryPtr m_summary; ///< Tells the state already while the detail is being read.
    DetailPtr m_run;
    bool m_isPaused = false;
    ElidedLabel* m_name = named("runName", new ElidedLabel(Tone::Normal, Qt::ElideMiddle));
    QLabel* m_state = named("runState", makeLabel());
    ElidedLabel* m_facts = new ElidedLabel(Tone::Muted);
    QToolButton* m_pause = named("pause", makeLink());
    QLabel* m_commandCaption = makeLabel(Tone::Muted);
    ElidedLabel* m_command = new ElidedLabel;
    QToolButton* m_copy = named("copyCommand", makeLink());
    QLabel* m_folderCaption = makeLabel(Tone::Muted);
    QLineEdit* m_folder = named("loggingDir", new QLineEdit);
    QGridLayout* m_figureGrid = new QGridLayout;
    std::array<Figure, FigureCount> m_figures;
};

} // namespace tw
