#include "formats/databases/database_run_parser.h"

#include "formats/databases/database_index.h"
#include "formats/databases/database_runs.h"

namespace tw {

QVariantMap DatabaseRunParser::settingsOf(const FileSystem& files, const QString& address) {
    DatabaseRunParser parser(address);
    parser.m_firstTable = 1;
    qint64 budget = 16 * kMiB;
    parser.fetchRows(files, budget);
    return parser.m_reader ? parser.m_reader->launch.settings : QVariantMap();
}

bool DatabaseRunParser::fetchRows(const FileSystem& files, qint64& budget) {
    const DatabaseIndex::Lock index(files, m_address.file);
    if (index->generation() == 0) // The index had been dropped to make room for others.
        index->update(files);
    const auto found = index->runs().find(view(QByteArray::fromPercentEncoding(m_address.name.toUtf8())));
    m_problems = index->problems();
    if (found == index->runs().end())
        return true;
    const DatabaseSchema& schema = *index->schema();
    const bool hadTrainersKeys = std::exchange(m_run, found->second).hasTrainersKeys;
    if (std::exchange(m_generation, index->generation()) != m_generation || hadTrainersKeys != m_run.hasTrainersKeys) {
        m_reader = schema.makeReader ? schema.makeReader(m_run) : nullptr;
        m_scans = {};
        m_position = 0;
        m_badRows.amount = 0;
    }
    for (size_t number = m_firstTable; m_reader && number < schema.tables.size(); ++number) {
        const DatabaseRun::Rows& rows = m_run.rows.at(number);
        TableScan& scan = m_scans.at(number);
        scan.skipTo(rows.first - 1);
        while (scan.last() < rows.last) {
            if (budget <= 0)
                return m_hasAllRows = false;
            const qint64 end = scan.last() + qMin(rows.last - scan.last(), 1 + budget / kBytesPerDatabaseRow);
            const auto take = [&](const DatabaseRow& row) {
                budget -= kBytesPerDatabaseRow;
                if (row.bytes(0) != view(m_run.id))
                    return;
                m_position += kBytesPerDatabaseRow;
                m_reader->rowid = scan.last();
                if (!m_reader->takeRow(number, row) && m_badRows.amount++ == 0)
                    m_badRows = {Problem::BadTableRows, m_address.file, QString::fromLatin1(schema.tables[number].name),
                                 scan.last(), 1};
            };
            scan.advance(index->database(), files, schema.tables[number], take, end);
            if (scan.last() < end)
                break;
        }
        if (const auto problem = scan.problem(); problem && !m_problems.contains(*problem))
            m_problems += *problem;
    }
    return m_hasAllRows = true;
}

Records DatabaseRunParser::records(const FileInfo& file) {
    LoggedLaunch withoutRows;
    LoggedLaunch& launch = m_reader ? m_reader->launch : withoutRows;
    launch.name = m_run.name;
    launch.startSeconds = (double(m_run.startMs) + 0.5) / 1000;
    launch.setEnd(m_hasAllRows ? m_run.status : ReportedStatus::None, m_run.statusText);
    Records records = launch.records(file);
    if (m_reader && m_reader->hasTrainingSteps())
        records.launches = withStatedTotals(std::move(records.launches));
    return records;
}

Problems DatabaseRunParser::problemsOf(const QString& path) const {
    return m_problems + (m_badRows.amount > 0 ? Problems{m_badRows} : Problems()) +
           (m_reader ? m_reader->launch.problemsOf(path) : Problems());
}

} // namespace tw
