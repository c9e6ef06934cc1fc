# What a Python exception means, where its line matches none of the texts in failures.json. The first rule whose keys
# all hold gives the `cause`, which is a name from that file. Each key is an RE2 pattern, or a list of alternatives.
#
#   type       the end of the exception's name
#   message    any part of its message
#   source     any part of the line of code that raised it
#   raised_in  any part of the innermost frame, such as `lib/torch/serialization.py:load` or `own/src/train.py:main`
#   via        the same for any frame
#
# Only `type` minds the case of letters. Each rule's `example` is an exception, after frames if it needs them.

rules:
  # One process reports that another has died.
  - cause: aftermath
    message: ['engine core initialization failed', 'engine process failed to start', 'see (root cause|stack trace) above']
    example: 'RuntimeError: Engine core initialization failed. See root cause above.'
  - cause: aftermath
    type: [SystemExit, EngineDeadError, TrainingFailedError]
    example: 'SystemExit: 1'
  - cause: sigkill
    type: [BrokenProcessPool, TerminatedWorkerError, WorkerCrashedError, ActorUnavailableError]
    example: 'concurrent.futures.process.BrokenProcessPool: A process in the pool was terminated abruptly'
  - cause: sigkill
    message: ['subprocesses has abruptly died', 'actor died unexpectedly']
    example: 'RuntimeError: One of the subprocesses has abruptly died during map operation.'
  - cause: worker
    message: 'pin memory thread exited'
    example: 'RuntimeError: Pin memory thread exited unexpectedly'

  - cause: syntax
    type: [SyntaxError, IndentationError, TabError]
    example: 'SyntaxError: invalid syntax'
  - cause: module
    type: [ImportError, ModuleNotFoundError, PackageNotFoundError, DistributionNotFound, VersionConflict]
    example: 'importlib.metadata.PackageNotFoundError: No package metadata was found for peft'
  - cause: exception
    type: [NameError, UnboundLocalError, RecursionError]
    example: "NameError: name 'checkpoint' is not defined"

  - cause: vllm_memory
    message: ['kv cache', 'free memory on device', 'gpu_memory_utilization']
    example: 'ValueError: The max seq len (9000) is larger than the number of tokens that can be stored in KV cache'
  - cause: host_oom
    message: ["can(not|'t) allocate memory", 'unable to mmap', 'unable to allocate .* for an array']
    example: 'RuntimeError: unable to mmap 900 bytes from file: Cannot allocate memory (12)'
  - cause: cuda_oom
    message: ['out of memory', '\bOOM\b', 'not enough (gpu )?memory', 'dispatched on the CPU or the disk',
              'no executable batch size', 'RESOURCE_EXHAUSTED', 'failed to CUDA (host )?c?alloc']
    example: 'RuntimeError: No executable batch size found, reached zero.'
  - cause: cuda_oom
    type: [OutOfMemoryError, ResourceExhaustedError]
    example: 'OutOfMemoryError: Allocation on device'
  - cause: gpu_library
    message: ['valid cuDNN algorithm', 'unable to find an engine', 'CUBLAS_STATUS_NOT_INITIALIZED', 'CUDNN_STATUS_INTERNAL_ERROR']
    example: 'RuntimeError: CUDA error: CUBLAS_STATUS_NOT_INITIALIZED when calling `cublasCreate(handle)`'
  - cause: disk_full
    message: ['not enough (free )?disk space', 'file too large', 'disk is full']
    example: 'OSError: Not enough disk space. Needed: 9 GiB'
  - cause: storage
    message: ['input/output error', 'stale file handle', 'transport endpoint']
    example: 'OSError: [Errno 5] Input/output error'

  - cause: no_device
    message: ['no (CUDA |HIP )?(GPUs?|devices?) (are |is )?(available|found)', 'no NVIDIA driver', 'driver .*(too old|insufficient)',
              'not compiled with CUDA', 'kernel image', '(cuda|gpus?) (is |are )?(not |un)available', 'no GPUs found',
              'is_available\(\) is False', 'only supports Ampere', "(doesn't|does not) support bf(loat)?16", 'no supported gpu',
              'compute capability', "doesn't have NCCL", 'CUDA (unknown error|driver init)', 'cudaGetDeviceCount',
              'unsupported (ptx|toolchain)', 'invalid device function', 'PTX JIT', 'nvml', 'unable to initialize backend']
    example: 'RuntimeError: No CUDA GPUs are available'
  - cause: build
    message: ['error building extension', 'CUDA_HOME', '\bnvcc\b', '\bninja\b', 'C(\+\+)? compiler', 'unable to JIT load',
              'installed CUDA version', 'CUDA setup failed', 'ptxas']
    example: "RuntimeError: Error building extension 'fused_adam'"
  - cause: device_failure
    message: ['unspecified launch failure', 'CUDA error: unknown error', 'busy or unavailable', 'launch timed out',
              'invalid access of peer GPU']
    example: 'RuntimeError: CUDA error: unspecified launch failure'
  - cause: device_number
    message: ['invalid device id', 'device >= 0 && device < num_gpus', 'machine only has', 'available GPUs .* less than',
              'but torch.cuda.device_count', 'device_id cuda:\d+ is out of range']
    example: 'AssertionError: Invalid device id'

  - cause: no_launcher
    message: ['environment variable \w+ expected', "^'(LOCAL_RANK|RANK|WORLD_SIZE|MASTER_ADDR|MASTER_PORT)'$"]
    example: "KeyError: 'LOCAL_RANK'"
  - cause: local_server
    message: ["host='(localhost|127\\.0\\.0\\.1|0\\.0\\.0\\.0)', port=8000", "vLLM server can't be reached"]
    example: "requests.exceptions.ConnectionError: HTTPConnectionPool(host='localhost', port=8000): Max retries exceeded"
  - cause: setting
    message: ['is not a valid \w+(, please select|$)', 'process group has not been initialized']
    example: 'ValueError: cosin is not a valid SchedulerType'
  - cause: rendezvous
    type: ['Rendezvous\w+', DistStoreError]
    example: 'torch.distributed.DistStoreError: wait timeout after 60000ms, keys: /a'
  - cause: peer
    type: ['nccl\w+Error', 'Dist\w*Error']
    example: 'ncclSystemError: System call failed'
  - cause: peer
    message: ['\bNCCL (error|communicator|timeout|operation)', 'gloo/transport', 'TCPStore', 'socket timeout', 'store based barrier',
              'monitoredBarrier', 'client socket', 'retrieving ncclUniqueId']
    example: 'RuntimeError: Socket Timeout'
  - cause: peer
    message: ['connection (reset|refused|closed)', 'broken pipe', 'timed? ?out']
    raised_in: 'torch/distributed/'
    example: ['lib/torch/distributed/rendezvous.py:store', 'RuntimeError: Connection reset by peer']
  - cause: worker
    type: [ConnectionResetError, ConnectionRefusedError, BrokenPipeError, EOFError, FileNotFoundError]
    raised_in: 'multiprocessing/(connection|reduction)'
    example: ['lib/multiprocessing/connection.py:_recv', 'ConnectionResetError: [Errno 104] Connection reset by peer']

  - cause: load
    type: HFValidationError
    example: "huggingface_hub.errors.HFValidationError: Repo id must be in the form 'name': '/models/a/b'."
  - cause: hub
    message: ['\b40[134] (client error|unauthorized|forbidden)', 'error 40[134]', 'gated (repo|dataset)', 'api[ _]key', 'not logged in',
              'token is required', 'invalid (user )?token', 'valid model identifier', "doesn't exist on the Hub"]
    example: 'wandb.errors.UsageError: api_key not configured (no-tty).'
  - cause: network
    type: ['(requests|urllib3?|httpx|httpcore|aiohttp|http\.client|ssl|openai)\..*', CommError, HfHubHTTPError, gaierror,
           LocalEntryNotFoundError, OfflineModeIsEnabled, '^ConnectionError', ServiceStartTimeoutError]
    example: 'requests.exceptions.ReadTimeout: Read timed out.'
  - cause: network
    message: ['max retries exceeded', "couldn't reach", 'network is unreachable', 'name resolution', 'error (while )?uploading']
    example: 'OSError: [Errno 101] Network is unreachable'
  - cause: hub
    type: ['huggingface_hub\..*', 'wandb\..*(Usage|Authentication)Error']
    example: 'huggingface_hub.errors.EntryNotFoundError: Entry Not Found'

  - cause: versions
    message: ["module '[\\w.]+' has no attribute", 'does not recognize this architecture', 'cannot open shared object', 'GLIBC',
              '(upgrade|update) (to |your )?(the )?(torch|transformers|accelerate|peft|latest|at least)', 'pip install', 'is not installed',
              'requires? .*(version|[>=]= ?\d+\.\d)', 'version .*(is required|not supported|mismatch|incompatible)', 'failed to import',
              'binary incompatibility', 'numpy is not available', 'operator \S+ does not exist', 'descriptors cannot',
              'untagged enum', '`rope_scaling` must be', 'cudnn version', 'tokenizer class \w+ does not exist', 'CUDNN_STATUS_NOT_INIT']
    example: "AttributeError: module 'numpy' has no attribute 'float'"
  - cause: versions
    type: TypeError
    message: '(Trainer|Arguments|Config|Accelerator)\.\w+\(\) (got|missing|takes)'
    example: "TypeError: SFTTrainer.__init__() got an unexpected keyword argument 'tokenizer'"
  - cause: permission
    message: ['permission denied', 'read-only file system', 'operation not permitted', 'too many open files',
              "can't start new thread", 'resource temporarily unavailable', 'items of ancdata']
    example: "PermissionError: [Errno 13] Permission denied: '/out'"

  - cause: not_finite
    message: ['\bnans?\b', 'non-?finite', 'not finite', '\binfinity\b', '\b(is|contains?|found) inf\b', 'loss (is )?explod',
              'minimum loss scale', 'diverged']
    example: 'ValueError: Loss is NaN'
  - cause: not_finite
    type: [FloatingPointError, OverflowError]
    example: 'OverflowError: math range error'
  - cause: not_finite
    type: AssertionError
    source: 'isnan|isfinite|isinf'
    example: ['own/train.py:step', '    assert not loss.isnan()', 'AssertionError']
  - cause: not_finite
    message: '^expected parameter \w+ .* of distribution'
    example: 'ValueError: Expected parameter loc (Tensor of shape (8, 2)) of distribution Normal to satisfy Real()'

  - cause: config_file
    type: ['(omegaconf|yaml|configparser|tomllib|jsonargparse)\..*', 'hydra\.errors\.[^I].*', ArgumentError]
    example: "omegaconf.errors.ConfigAttributeError: Key 'rate' is not in struct"
  - cause: setting
    type: [MisconfigurationException, 'pydantic.*ValidationError', DeepSpeedConfigError, ZeRORuntimeException]
    example: 'lightning.fabric.utilities.exceptions.MisconfigurationException: No `test_step()` method defined'
  - cause: setting
    message: ["'(Namespace|\\w*Arguments|Args)' object has no attribute", 'divisible', 'batch related parameters',
              'target modules? .* not (found|supported)', 'output directory .* (already exists|not empty)']
    example: 'ValueError: The global batch size (6) must be evenly divisible by the number of generations (4).'

  - cause: save
    message: ['parent directory .* does not exist', 'error while serializing', 'shared tensors', 'tensors share memory']
    example: 'RuntimeError: Parent directory out does not exist.'
  - cause: load
    message: ['state_dict', 'weights only load failed', 'PytorchStreamReader', 'while deserializing', 'size mismatch for',
              'no file named \S*(model|config)', 'does not appear to have a file', "can't (load|find) .*(tokenizer|config|model|adapter)",
              '(no|valid|find|load|missing) (a |the |valid )*checkpoint', 'checkpoints? .*(not found|not exist)', 'loaded state dict',
              'incorrect path_or_model_id', 'unrecognized model in']
    example: 'RuntimeError: Error(s) in loading state_dict for Net:'
  - cause: config_file
    type: &missing [FileNotFoundError, NotADirectoryError, IsADirectoryError]
    message: '\.(ya?ml|toml|gin|cfg)\b|(ds|deepspeed|zero)\w*\.json'
    example: "FileNotFoundError: [Errno 2] No such file or directory: 'a.yaml'"
  - cause: program
    type: *missing
    raised_in: 'subprocess\.py'
    example: ['lib/subprocess.py:_execute_child', "FileNotFoundError: [Errno 2] No such file or directory: 'git'"]

  - cause: bad_data
    message: ['stack expects each tensor', 'unable to create tensor', 'expected sequence of length', 'num_samples ?=',
              'target -?\d+ is out of bounds', 'cannot identify image', 'image file is truncated', 'not resizable',
              'each element in list of batch', 'default_collate', '(empty|no valid|no) (data ?set|samples|data\b)',
              'data ?set (is empty|has no|length)', 'column', 'inhomogeneous shape', 'unknown split', 'roles must alternate',
              'image (features and image )?tokens', 'invalid key: \d+ is out of bounds', 'generating the dataset']
    type: [ValueError, RuntimeError, TypeError, KeyError, IndexError, AssertionError, OSError, Exception]
    example: 'RuntimeError: stack expects each tensor to be equal size, but got [3] at entry 0 and [4] at entry 1'
  - cause: bad_data
    type: ['(pyarrow|datasets|pandas|PIL|soundfile|jinja2)\..*', BadZipFile]
    example: 'pyarrow.lib.ArrowInvalid: JSON parse error'

  - cause: gradients
    message: ['require[s_ ]+grad', 'variable ready only once', 'finished reduction', 'inplace operation', 'in-place operation',
              'graph a second time', 'grad can be implicitly', 'unscale FP16', 'recomputed values', 'no inf checks']
    example: 'RuntimeError: element 0 of tensors does not require grad and does not have a grad_fn'
  - cause: tensor_types
    message: ['same device', 'same dtype', 'scalar type', 'expected .*dtype', 'input type .* type', "not implemented for '",
              'meta tensor', "can't convert cuda", 'unsupported ScalarType', 'found dtype', 'only support fp16', "can't be cast"]
    example: 'RuntimeError: Expected all tensors to be on the same device'
  - cause: shapes
    message: ['size of tensor', 'shapes cannot be multiplied', 'is invalid for input of size', 'sizes of tensors must match',
              'to match target', 'dimension out of range', 'must be \d-D', 'shape mismatch', 'could not be broadcast', 'expanded size',
              'expected input.* channels', 'must be the same as input size', 'too many indices', 'shape of the mask']
    example: 'RuntimeError: mat1 and mat2 shapes cannot be multiplied (2x3 and 4x5)'
  - cause: compile
    type: ['torch\._(dynamo|inductor)\..*', 'triton\..*']
    example: 'torch._dynamo.exc.Unsupported: call_function'

# Here only the place of the exception, or its type, speaks. In a chain, an exception that a rule above knows is preferred.
guesses:
  - cause: save
    via: [':_?save$', '[:_]save_\w*(model|pretrained|checkpoint|state|file|ckpt)\w*$']
    raised_in: '^lib/|:_?save'
    example: ['lib/torch/serialization.py:save', "TypeError: cannot pickle 'module' object"]
  - cause: missing_file
    type: *missing
    via: &data ['/(data|datasets?|data_?loaders?|data_utils)[/.]', 'own/.*data[^/]*:', 'collat', ':(__getitem__|_worker_loop)$', ':\w*(_data|dataset)\w*$']
    example: ['own/src/dataset.py:__init__', "FileNotFoundError: [Errno 2] No such file or directory: 'tokens.pt'"]
  - cause: load
    type: [FileNotFoundError, IsADirectoryError, OSError, ValueError, AssertionError]
    message: '\.(pth?|ckpt|safetensors)\b|checkpoint[^i]|adapter_config|pytorch_model'
    example: "FileNotFoundError: [Errno 2] No such file or directory: 'best.pth'"
  - cause: versions
    type: TypeError
    message: 'unexpected keyword argument|required positional argument|positional arguments? but'
    raised_in: '^lib/.*:(__init__|from_\w+|_inner_training_loop|training_step|_maybe_log\w+|wrapped_func|get_\w+)$'
    example: ['lib/transformers/trainer.py:training_step', "TypeError: compute_loss() got an unexpected keyword argument 'n'"]
  - cause: load
    type: [OSError, FileNotFoundError, EOFError, UnpicklingError, RuntimeError, KeyError, JSONDecodeError, CheckpointException]
    via: [':_?(load|resume|restore)\w*(checkpoint|ckpt|state_dict|weights|pretrained)\w*$', 'serialization\.py:load', ':from_pretrained$']
    example: ['lib/torch/serialization.py:load', 'EOFError: Ran out of input']
  - cause: missing_file
    type: *missing
    example: "FileNotFoundError: [Errno 2] No such file or directory: 'train.txt'"
  - cause: network
    raised_in: '^lib/(wandb|swanlab|mlflow|comet_ml|neptune|huggingface_hub/(hf_api|file_download|utils/_http))'
    type: [OSError, TimeoutError, BrokenPipeError, ConnectionResetError, RuntimeError, Exception, 'errors\.\w+']
    example: ['lib/wandb/sdk/mailbox.py:wait', 'TimeoutError: no answer']
  - cause: hub
    type: '(clearml|comet_ml|neptune|swanlab|mlflow)\..*(Config|Auth|Credential|Login|Token|Key)\w*'
    example: 'neptune.exceptions.NeptuneMissingApiTokenException: Nothing to log in with'
  - cause: setting
    type: '(Config|Configuration|Argument|Usage)(Error|Exception)'
    example: 'allennlp.common.checks.ConfigurationError: key "model" is required'
  - cause: setting
    type: KeyError
    source: 'environ|\b(config|cfg|args|opts?|conf|h?params)\['
    example: ['own/train.py:main', "    rate = config['rate']", "KeyError: 'rate'"]
  - cause: setting
    type: KeyError
    raised_in: '(/os\.py|<frozen os>):'
    example: ['lib/os.py:__getitem__', "KeyError: 'DATA_ROOT'"]
  - cause: bad_data
    type: [ValueError, KeyError, IndexError, AssertionError, RuntimeError, NotImplementedError, OSError, StopIteration, '\.error',
           Exception]
    via: *data
    example: ['own/data.py:__getitem__', "KeyError: 'text'"]
  - cause: bad_data
    type: StopIteration
    source: 'next\(.*(iter|load|data|batch)'
    example: ['own/train.py:step', '    batch = next(batches)', 'StopIteration']
  - cause: bad_data
    type: [JSONDecodeError, UnicodeDecodeError, UnpicklingError, EOFError]
    example: 'json.decoder.JSONDecodeError: Expecting value: line 1 column 1 (char 0)'
  - cause: missing_file
    message: '\b(file|folder|directory|path)\b.* (does not|doesn''t) exist|no such file'
    example: 'AssertionError: The folder images/train does not exist'
  - cause: setting
    type: &refusal [ValueError, AssertionError, NotImplementedError, '^Exception']
    raised_in: ':(__init__|__post_init__|\w*(valid|check|pars|verify|setup|config|arg|init|build|create|from_)\w*)$'
    source: '^(raise|assert)|^$'
    example: ['lib/trl/config.py:__post_init__', '    assert warmup < steps', 'AssertionError']
  - cause: setting
    type: *refusal
    message: ['^(unknown|unsupported|invalid|unrecognized) [^l]', 'not supported', '(must|should) be (one of|set|specified|provided)',
              'please (set|specify|provide|pass)', '(^|[ `])--[a-z]', '\bconfig', 'cannot be used', 'you (have to|need to|must|cannot)', "you can't"]
    example: 'ValueError: Unknown optimizer: adamm'
  - cause: setting
    type: [RuntimeError, ValueError, AssertionError, NotImplementedError]
    message: ["(doesn't|does not|do not) (currently |yet )?support", 'not (currently |yet )?supported', 'incompatible with',
              'not compatible', '(longer|larger|greater) than (the )?max']
    example: "RuntimeError: The pool doesn't currently support paging."
  # A library that trips over its own objects while it builds the model has met another version of a library that it uses.
  - cause: versions
    type: AttributeError
    raised_in: '^lib/'
    via: '^lib/.*:(__init__|<module>)$'
    example: ['lib/peft/model.py:__init__', "AttributeError: 'Cache' object has no attribute 'length'"]
  - cause: versions
    raised_in: '^lib/.*:<module>$'
    example: ['lib/apex/amp.py:<module>', "TypeError: 'type' object is not subscriptable"]
