#pragma once

#include <QtGlobal>

#include <optional>
#include <string>

namespace tw {

struct StackFrame {
    std::string file;
    qint64 line = 0;
    std::string function;
};

/// What is kept of one Python traceback. Its size is bounded, however deep the stack was.
struct Traceback {
    std::string type; ///< As printed: `torch.OutOfMemoryError`.
    std::string message;

    /// A line for each frame, the innermost last: `lib/torch/serialization.py:load` or `own/src/train.py:main`.
    std::string calls;
    std::string source; ///< The line of code that raised the exception.
    std::string script; ///< The file of the outermost frame.
    std::optional<StackFrame> ownFrame;

    /// The log's line with the exception that this one was raised from or is wrapped in, or 0.
    qint64 continues = 0;
    bool isCaught = false;   ///< The stack does not begin at a program's entry, so some code caught it and printed it.
    bool isHarmless = false; ///< It cannot end the program, as in a finalizer or a side thread.
    bool isWrapper = false;  ///< It only passes on the exception of another process, whose traceback follows.

    void addFrame(const StackFrame& frame);
    /// True if it arose while results were sent to a hub or a tracker.
    [[nodiscard]] bool isUploading() const;
    /// The last line of `calls`.
    [[nodiscard]] std::string_view innermostCall() const;
};

} // namespace tw
