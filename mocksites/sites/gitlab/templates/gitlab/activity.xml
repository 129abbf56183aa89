{% set origin = request.host_url.rstrip("/") %}
<?xml version="1.0" encoding="UTF-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>Activity in your projects</title>
  <id>{{ request.base_url }}</id>
  <updated>{{ events[0].created_at if events else now.isoformat() }}</updated>
  {% for event in events %}
  {% set project = row("PROJECTS", event.project_id) %}
  <entry>
    <id>{{ request.base_url }}#{{ event.id }}</id>
    <title>{{ person(event.author_id).name }} {{ event.action_name }} {{ event.push_data.ref if event.push_data else event.target_title or "the project" }} at {{ full_name(project) }}</title>
    <link href="{{ origin }}{{ link_to(project, '/activity') }}"/>
    <updated>{{ event.created_at }}</updated>
    <author><name>{{ person(event.author_id).name }}</name></author>
  </entry>
  {% endfor %}
</feed>
