from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="uses_balances",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="uses_goals",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="uses_stables",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="uses_taxes",
            field=models.BooleanField(default=False),
        ),
    ]
