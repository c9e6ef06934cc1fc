#pragma once

#include <QObject>

#include <functional>
#include <memory>

namespace tw {

/// Runs work on threads that can be abandoned: a read from a dead mount may never return, and must not delay quitting.
/// The work must therefore own all that it touches.
class Background : public QObject {
    Q_OBJECT
public:
    explicit Background(QObject* parent = nullptr);
    /// Gives unfinished work a moment to end by itself. Its results are dropped.
    ~Background() override;
    Q_DISABLE_COPY_MOVE(Background)

    /// Calls `work()` on a new thread, then `done(result)` on this object's thread, unless it is gone by then.
    template <typename Work, typename Done>
    void run(Work work, Done done) {
        start([work = std::move(work), done = std::move(done)]() mutable -> std::function<void()> {
            return [result = work(), done = std::move(done)]() mutable { done(std::move(result)); };
        });
    }

private:
    struct Link;
    void customEvent(QEvent* event) override;
    void start(std::function<std::function<void()>()> job);

    std::shared_ptr<Link> m_link;
};

} // namespace tw
