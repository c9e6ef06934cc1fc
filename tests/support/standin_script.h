#pragma once

#include <QStringList>

namespace tw {

/// Imitates `python train.py` with its settings in code, as /proc and the files show it. It maps a file under the name
/// of PyTorch's library, and then does what `acts` name:
///
///   loop      prints a line with a loss at each step
///   bar       draws a progress bar at each step, as inference does
///   held      with `bar`, clears the bar every ten steps, as the Trainer does for a line that then waits in a buffer
///   linger    handles Ctrl-C as Python does, and after a crash gives that up and waits for the file `exit`
///   trainer   prints the Trainer's dicts, and saves a checkpoint into STANDIN_OUT every ten steps
///   evaluate  adds an evaluation before each save
///   silent    prints no dicts, like a job in a terminal
///   autograd  has the thread that PyTorch starts at the first backward pass on a GPU
///   wandb     holds W&B's debug log open
///   csv       writes Lightning's metrics.csv
///   compute   keeps a core busy, except while the file `idle` exists
///
/// It exits with the status in the file `exit` once that exists, and runs out of GPU memory once `crash` does.
[[nodiscard]] int actAsScript(const QStringList& acts);

} // namespace tw
