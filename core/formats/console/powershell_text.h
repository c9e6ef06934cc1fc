#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tw {

/// Gives back what a program printed, from the file into which Windows PowerShell 5.1 redirected it. PowerShell dresses
/// up the first line of stderr as an error of its own, and wraps all lines of stderr at the console's width:
///
///     python : the first line
///     At line:1 char:1
///     + python train.py *> train.log
///     + ~~~~~~~~~~~~~~~~~~~~~~~~~~~~
///         + CategoryInfo          : NotSpecified: (the first line:String) [], RemoteException
///         + FullyQualifiedErrorId : NativeCommandError
///
/// Text without such a record passes unchanged. The result does not depend on how the text is divided among calls.
class PowerShellText {
public:
    /// With any program, an unfinished line of one word must be held back, since it may be a program's name. That does
    /// no harm in a file that is surely PowerShell's, because PowerShell ends each line.
    enum Programs : std::uint8_t { AnyProgram, OnlyPython };

    explicit PowerShellText(Programs programs = AnyProgram) : m_name(programs == OnlyPython ? kPython : "") {}

    /// Takes and gives UTF-8. It holds back only what may be part of a record, and a line end that may be a wrap.
    [[nodiscard]] std::string feed(std::string_view text);

private:
    static constexpr std::string_view kPython = "python";

    void takeLine(std::string& out);
    void addToRecord(std::string& out);
    void unwrapRecord(std::string& out);
    [[nodiscard]] bool startsRecord(std::string_view line) const;
    [[nodiscard]] bool mayBeWrapped(std::string_view line) const;
    [[nodiscard]] bool continues(std::string_view line, std::string_view next) const;

    std::string_view m_name; ///< How a program's name must start to be removed.
    std::string m_line;      ///< The current line so far.
    size_t m_given = 0;      ///< How much of it has been given.
    bool m_isOverlong = false;
    std::vector<std::string> m_record; ///< The lines of what may be a record, with their ends.
    bool m_followsRecord = false;
    std::string m_wrapped; ///< The line before, if its end is held back.
    size_t m_width = 0;    ///< In cells. 0 until a record has been seen.
    bool m_wrapsAtWords = false;
};

} // namespace tw
