from django.db import migrations


class Migration(migrations.Migration):
    """Apart from the move, since PostgreSQL alters no table whose references have yet to be checked."""

    dependencies = [("search", "0014_move_hits")]

    operations = [migrations.RemoveField(model_name="resultset", name="hits")]
