#pragma once

#include "base/literals.h"

#include <vector>

namespace tw::test {

/// Ways of printing a secret, which stands at the §.
inline std::vector<QString> secretForms() {
    return {
        "Command '['python', 'push.py', '--hub_token', '§']' returned non-zero exit status 1.",
        "[\"--hf-token\",\"§\",\"--seed\",\"1\"]",
        "['--api_key',\n '§']",
        "['train.py', '--hub_token=§', '-v']",
        "[('hub_token', '§')]",
        "{'lr': 0.1, 'wandb_api_key': '§'}",
        "{\"wandb\": {\"key\": \"§\"}}",
        "{'hub_token': {'value': '§'}}",
        "{\"private_key\": \"§\"}",
        "Namespace(input_key='prompt', use_wandb='§', seed=1)",
        "TrainingArguments(hub_token=§,eos_token=x)",
        "Login(password=b'§')",
        "os.environ['HF_TOKEN'] = '§'",
        "  swanlab_api_key: §",
        "hub_token:\n  value: §",
        "args:\n- --hub_token\n- §",
        "  hub_token ....................... §",
        "[default0]:  wandb_api_key ... §",
        "  use_wandb ....... §.........updated",
        "|lr|0.1|\n|hub_token|§|",
        "│ api_key   │ § │",
        "logger.wandb.key=§ trainer.nnodes=1",
        "密钥 api_key：§",
        "--logger.wandb.key §",
        "--use_wandb § --seed 1",
        "--deepseek_key §",
        "--judge-key=§",
        "--hub_token \\\n    §",
        "Incorrect API key: §",
        "Using token § for the hub",
        "+ wandb login §",
        "++ wandb login --relogin --host https://wandb.example §",
        "['wandb', 'login', '§']",
        "wandb.login(key=\"§\")",
        "login('§')",
        "+ swanlab login -k §",
        "+ export DASHSCOPE_KEY=§",
        "+ export 'MY_SERVICE_KEY=§'",
        "+ PGPASSWORD=§ psql",
        "declare -x OSS_SK=\"§\"",
        "+ huggingface-cli login --token § --add-to-git-credential",
        "+ curl -H 'Authorization: §' https://a.example",
        "+ curl -H \"X-Api-Key: §\" https://a.example",
        "headers=[Bearer §]",
        "+ curl -s -u bob:§ https://a.example",
        "+ docker login -u bob -p § registry.example",
        "['docker', 'login', '-p', '§']",
        "echo § | docker login -u bob --password-stdin",
        "+ echo §\n+ docker login --password-stdin",
        "+ docker login --password-stdin\n+ echo §",
        "+ sshpass -p § ssh node",
        "+ mysql -u root -p§ runs",
        "+ aws configure set aws_secret_access_key §",
        "machine api.wandb.ai login user password §",
        "postgresql://bob:§@db/runs",
        "https://acct.example/f.jsonl?sv=2022&sig=§&sp=r",
        "https://acct.example/f?sv=2022\\u0026sig=§\\u0026sp=r",
        "url=https%3A%2F%2Facct.example%2Ff%3Fsv%3D2022%26sig%3D§%26sp%3Dr",
        "https://b.example/f?X-Amz-Credential=§&X-Amz-SignedHeaders=host",
        "https://b.example/f?X-Amz-Expires=60&X-Amz-Signature=§",
        "https://b.example/f?X-Amz-Security-Token=§&a=1",
        "https://b.example/f?X-Goog-Signature=§",
        "https://b.example/f?OSSAccessKeyId=§&Expires=1",
        "https://b.example/f?Expires=1&amp;Signature=§",
        "https://b.example/f?q-sign-time=1&q-signature=§",
        "AccountName=a;AccountKey=§;EndpointSuffix=b",
        "Max retries exceeded with url: /open-apis/bot/v2/hook/§ (Caused by",
    };
}

inline QString filledWith(QString form, const QString& value) { return form.replace(u"§"_s, value); }

} // namespace tw::test
