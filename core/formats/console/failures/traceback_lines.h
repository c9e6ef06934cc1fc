#pragma once

#include "formats/console/failures/traceback.h"

#include <string_view>

// Reads single lines of a traceback, which must have no launcher's label.
namespace tw {

struct FrameLine {
    StackFrame frame;
    size_t column = 0; ///< Where `File` stands. Before it may be blanks, or the stamp of a logger.
};

/// `  File "train.py", line 3, in main`
[[nodiscard]] std::optional<FrameLine> plainFrameIn(std::string_view line);
/// `train.py:3 in main`, from inside the box that Rich draws.
[[nodiscard]] std::optional<StackFrame> richFrameIn(std::string_view content);
/// `Cell In[2], line 3`, `File ~/a.py:3, in main()`, and the forms of older IPythons, which have no line.
[[nodiscard]] std::optional<StackFrame> notebookFrameIn(std::string_view line);

/// What stands between the borders of a row of Rich's box. Nothing for a line that is not part of a box.
[[nodiscard]] std::optional<std::string_view> contentOfBox(std::string_view line);

struct ExceptionLine {
    std::string_view type;
    std::string_view message;

    /// True if its name alone shows that it is an exception, as `KeyError` does and `queue.Empty` does not.
    [[nodiscard]] bool hasUsualName() const;
    /// True if it only announces the exception of a Ray task, a loader worker or a spawned process.
    [[nodiscard]] bool isWrapper() const;
};

/// For a text that starts with the name of a class, followed by a colon or by nothing.
[[nodiscard]] std::optional<ExceptionLine> exceptionAtStartOf(std::string_view text);
/// For a line in which other output may come before an exception with a usual name.
[[nodiscard]] std::optional<ExceptionLine> exceptionWithin(std::string_view line);

} // namespace tw
